package io.memoryledger.web.request;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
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

    /** What Tomcat or Spring refused with a bare status. */
    public static Problem ofStatus(int status, @Nullable Throwable failure) {
        return switch (status) {
            case 401 -> of(status, RefusalCode.UNAUTHENTICATED, "this takes a key");
            case 403 -> of(status, RefusalCode.FORBIDDEN, "this request is not permitted");
            case 404 -> of(status, RefusalCode.NOT_FOUND, "there is no such route; /v3/api-docs lists them");
            case 405 -> of(status, RefusalCode.INVALID_REQUEST, "the route does not take this method");
            case 406 -> of(status, RefusalCode.INVALID_REQUEST, "Accept: the route has no reply of that type");
            case 408 -> of(status, RefusalCode.INVALID_REQUEST, "the request took too long to arrive");
            case 413 -> of(status, RefusalCode.TOO_LARGE, "the request is too large");
            case 500, 503 -> of(requireNonNullElse(failure, new IllegalStateException()));
            default ->
                of(
                        400,
                        RefusalCode.INVALID_REQUEST,
                        "the request is not well-formed HTTP/1.1: check its method, its headers and their size,"
                                + " its body's framing, and the percent-encoding of its path and query");
        };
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

    /** The same for a request that may be the gateway's. */
    public void send(HttpServletRequest request, HttpServletResponse response) throws IOException {
        send(response, typeFor(request), bodyFor(request));
    }

    public String typeFor(HttpServletRequest request) {
        return isForGateway(request) ? MediaType.APPLICATION_JSON_VALUE : MediaType.APPLICATION_PROBLEM_JSON_VALUE;
    }

    public Object bodyFor(HttpServletRequest request) {
        return isForGateway(request) ? OpenAiError.of(status, code.wire(), detail) : this;
    }

    private static boolean isForGateway(HttpServletRequest request) {
        return String.valueOf(request.getRequestURI()).startsWith(OpenAiError.PREFIX);
    }

    public void send(HttpServletResponse response) throws IOException {
        send(response, MediaType.APPLICATION_PROBLEM_JSON_VALUE, this);
    }

    private void send(HttpServletResponse response, String contentType, Object body) throws IOException {
        if (response.isCommitted()) {
            // Tomcat has refused the request itself, as it does a body that breaks off.
            return;
        }
        response.resetBuffer();
        response.setStatus(status);
        response.setContentType(contentType);
        if (code == RefusalCode.UNAUTHENTICATED) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        } else if (code == RefusalCode.RATE_LIMITED || code == RefusalCode.UNAVAILABLE) {
            // A key's allowance refills within a second.
            response.setHeader(HttpHeaders.RETRY_AFTER, "1");
        }
        response.getOutputStream().write(Json.STRICT.writeValueAsBytes(body));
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
