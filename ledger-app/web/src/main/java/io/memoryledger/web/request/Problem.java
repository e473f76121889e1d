package io.memoryledger.web.request;

import io.memoryledger.api.Json;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;

/** A refusal as RFC 9457 problem details. */
public record Problem(String type, String title, int status, RefusalCode code, String detail) {
    private static final Logger LOG = LoggerFactory.getLogger(Problem.class);
    private static final int LONGEST_DETAIL = 1_000;
    private static final int LONGEST_NAME = 64;
    private static final int DEEPEST_CAUSE = 8;

    public static Problem of(int status, RefusalCode code, String detail) {
        return new Problem(
                "about:blank",
                HttpStatus.valueOf(status).getReasonPhrase(),
                status,
                code,
                excerpt(detail, LONGEST_DETAIL));
    }

    /** A refusal as it is. Anything else is the server's own failure: it is logged, and the outcome is unknown. */
    public static Problem of(Throwable failure) {
        if (failure instanceof LedgerException refusal) {
            return of(refusal.code().httpStatus(), refusal.code(), refusal.detail());
        }
        LOG.error("A request failed", withoutMessages(failure, DEEPEST_CAUSE));
        return of(RefusalCode.UNAVAILABLE.because(
                "the server failed, and its log says where; the outcome is unknown, and the call can be retried"));
    }

    /** A name that a caller chose, as a detail shows it. */
    public static String quoted(String name) {
        return "'" + excerpt(name, LONGEST_NAME) + "'";
    }

    /** The start of a text that a caller chose, with nothing in it that could break a line or an encoder. */
    private static String excerpt(String text, int characters) {
        StringBuilder shown = new StringBuilder();
        text.codePoints()
                .limit(characters)
                .map(point ->
                        Character.isISOControl(point) || Character.getType(point) == Character.SURROGATE ? '?' : point)
                .forEach(shown::appendCodePoint);
        return shown.length() < text.length() ? shown + "..." : shown.toString();
    }

    public void send(HttpServletResponse response) throws IOException {
        if (response.isCommitted()) {
            // Tomcat has refused the request itself, as it does a body that breaks off.
            return;
        }
        response.resetBuffer();
        response.setStatus(status);
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        if (code == RefusalCode.UNAUTHENTICATED) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        } else if (code == RefusalCode.RATE_LIMITED || code == RefusalCode.UNAVAILABLE) {
            // A key's allowance refills within a second.
            response.setHeader(HttpHeaders.RETRY_AFTER, "1");
        }
        response.getOutputStream().write(Json.STRICT.writeValueAsBytes(this));
    }

    /** A library's message may quote what a user sent, so the log gets the types and the frames alone. */
    private static Throwable withoutMessages(Throwable failure, int depth) {
        Throwable cause = failure.getCause();
        var copy = new Throwable(
                failure.getClass().getName(), cause == null || depth == 0 ? null : withoutMessages(cause, depth - 1));
        copy.setStackTrace(failure.getStackTrace());
        return copy;
    }
}
