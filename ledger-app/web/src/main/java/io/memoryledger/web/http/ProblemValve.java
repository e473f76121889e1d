package io.memoryledger.web.http;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.web.request.Problem;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.MappingMatch;
import java.io.IOException;
import java.io.PrintWriter;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;

/** Words as problem details what Tomcat or Spring refused before any of the ledger's code ran. */
final class ProblemValve extends ErrorReportValve {
    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        // Spring fails, before its firewall can refuse, on a path such as //v1/keys that reaches a servlet only once
        // normalised.
        if (!response.isError()
                && request.getMappingData().matchType == MappingMatch.PATH
                && !(request.getRequestURI() + "/").startsWith(request.getServletPath() + "/")) {
            response.sendError(400);
        }
        super.invoke(request, response);
    }

    @Override
    protected void report(Request request, Response response, @Nullable Throwable failure) {
        if (response.getStatus() < 400 || response.getContentWritten() > 0 || !response.setErrorReported()) {
            return;
        }
        Problem problem = describe(response.getStatus(), failure);
        try {
            response.setStatus(problem.status());
            response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
            PrintWriter body = response.getReporter();
            if (body != null) {
                body.write(Json.STRICT.writeValueAsString(problem));
                response.finishResponse();
            }
        } catch (IOException e) {
            container.getLogger().debug("The client left before its refusal was sent");
        }
    }

    private static Problem describe(int status, @Nullable Throwable failure) {
        return switch (status) {
            case 401 -> Problem.of(status, RefusalCode.UNAUTHENTICATED, "this takes a key");
            case 403 -> Problem.of(status, RefusalCode.FORBIDDEN, "this request is not permitted");
            case 404 -> Problem.of(status, RefusalCode.NOT_FOUND, "there is no such route; /v3/api-docs lists them");
            case 405 -> Problem.of(status, RefusalCode.INVALID_REQUEST, "the route does not take this method");
            case 406 -> Problem.of(status, RefusalCode.INVALID_REQUEST, "Accept: the route has no reply of that type");
            case 408 -> Problem.of(status, RefusalCode.INVALID_REQUEST, "the request took too long to arrive");
            case 413 -> Problem.of(status, RefusalCode.TOO_LARGE, "the request is too large");
            case 500, 503 -> Problem.of(requireNonNullElse(failure, new IllegalStateException()));
            default ->
                Problem.of(
                        400,
                        RefusalCode.INVALID_REQUEST,
                        "the request is not well-formed HTTP/1.1: check its method, its headers and their size,"
                                + " its body's framing, and the percent-encoding of its path and query");
        };
    }
}
