package io.memoryledger.web.transfer;

import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.core.input.Limits;
import java.util.function.Supplier;
import org.apache.catalina.connector.Request;

/** How much of a request's body the server keeps. */
record BodyLimit(Request request, Limits limits, Supplier<Sender> sender) {
    /** Room for the console's sign-in form. For a body this small, the key need not be looked up twice. */
    private static final int WITHOUT_KEY = 16 << 10;

    void check(long bytes) {
        boolean form = Forms.isForm(request);
        if (bytes > WITHOUT_KEY && !sender.get().hasKey()) {
            throw RefusalCode.UNAUTHENTICATED.because("this takes a key; in the console, sign in again");
        }
        limits.check(Limit.REQUEST_BYTES, bytes, "the request");
        int longestForm = request.getConnector().getMaxPostSize();
        if (form && longestForm >= 0 && bytes > longestForm) {
            throw RefusalCode.TOO_LARGE.because("the form has more than " + longestForm + " bytes");
        }
    }
}
