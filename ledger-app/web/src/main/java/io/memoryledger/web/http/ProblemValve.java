package io.memoryledger.web.http;

import io.memoryledger.api.Json;
import io.memoryledger.web.request.Problem;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.MappingMatch;
import java.io.IOException;
import java.io.PrintWriter;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;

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
        Problem problem = Problem.ofStatus(response.getStatus(), failure);
        try {
            response.setStatus(problem.status());
            response.setContentType(problem.typeFor(request));
            PrintWriter body = response.getReporter();
            if (body != null) {
                body.write(Json.STRICT.writeValueAsString(problem.bodyFor(request)));
                response.finishResponse();
            }
        } catch (IOException e) {
            container.getLogger().debug("The client left before its refusal was sent");
        }
    }
}
