package io.memoryledger.web.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.web.request.ReceivedBody;
import org.apache.catalina.connector.Request;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.apache.tomcat.util.http.Parameters;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;

/** The console's forms. Tomcat would read their fields from the connection, where they no longer are. */
final class Forms {
    private Forms() {}

    static boolean isForm(Request request) {
        return request.getMethod().equals("POST")
                && request.getServletPath().startsWith("/console/")
                && StringUtils.startsWithIgnoreCase(
                        request.getContentType(), MediaType.APPLICATION_FORM_URLENCODED_VALUE);
    }

    /** Adds a form's fields to the request's parameters. */
    static void read(Request request, ReceivedBody body) {
        if (!isForm(request)) {
            return;
        }
        byte[] bytes = body.bytes();
        try {
            // This has Tomcat read the query, and set its limit on the number of fields.
            request.getParameterNames();
            Parameters parameters = request.getCoyoteRequest().getParameters();
            parameters.setCharset(UTF_8);
            parameters.processParameters(bytes, 0, bytes.length);
        } catch (InvalidParameterException e) {
            throw new LedgerException(
                    RefusalCode.INVALID_REQUEST, "the form is not percent-encoded UTF-8, or has too many fields", e);
        }
    }
}
