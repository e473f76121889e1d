package io.memoryledger.web.mem0;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Json;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.web.request.KeyAuthentication;
import io.memoryledger.web.request.Problem;
import io.memoryledger.web.request.QueryString;
import io.memoryledger.web.request.RequestBodies;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.server.PathContainer;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Routes the requests of mem0's clients, and words refusals so that those raise the fitting error. */
public final class Mem0Servlet extends HttpServlet {
    public static final String PATH = "/mem0";

    private static final long serialVersionUID = 1;

    private record Request(Mem0Caller ledger, Mem0Options options, Map<String, String> path, String url) {
        String id() {
            return requireNonNull(path.get("id"));
        }
    }

    private record Handler(String method, PathPattern pattern, Function<Request, JsonNode> answer) {}

    private static final List<Handler> HANDLERS = List.of(
            on("GET /v1/ping", Mem0Servlet::ping),
            on("POST /v3/memories/add", r -> new Mem0Adds(r.ledger()).add(r.options())),
            on("GET /v1/event/{id}", r -> new Mem0Adds(r.ledger()).event(r.id(), r.options())),
            on("POST /v3/memories/search", r -> new Mem0Search(r.ledger()).search(r.options())),
            on("POST /v3/memories", r -> new Mem0Reads(r.ledger()).list(r.options(), r.url())),
            on("GET /v1/memories/{id}", r -> new Mem0Reads(r.ledger()).get(r.id(), r.options())),
            on("GET /v1/memories/{id}/history", r -> new Mem0Reads(r.ledger()).history(r.id(), r.options())),
            on("PUT /v1/memories/{id}", r -> new Mem0Changes(r.ledger()).update(r.id(), r.options())),
            on("DELETE /v1/memories/{id}", r -> new Mem0Changes(r.ledger()).delete(r.id(), r.options())),
            on("DELETE /v1/memories", r -> new Mem0Changes(r.ledger()).deleteAll(r.options())),
            on("DELETE /v2/entities/{type}/{id}", Mem0Servlet::deleteEntity));

    private final transient LedgerNode node;
    private final transient RequestBodies bodies;

    public Mem0Servlet(LedgerNode node, RequestBodies bodies) {
        this.node = node;
        this.bodies = bodies;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Object reply;
        try {
            reply = answer(request);
        } catch (RuntimeException e) {
            Problem problem = Problem.of(e);
            int status = statusOf(problem);
            response.setStatus(status);
            if (problem.code() == RefusalCode.UNAVAILABLE) {
                response.setHeader(HttpHeaders.RETRY_AFTER, "1");
            }
            reply = Problem.of(status, problem.code(), problem.detail());
        }
        // The Python client reads a refusal's detail only under this type.
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.getOutputStream().write(Json.STRICT.writeValueAsBytes(reply));
    }

    private JsonNode answer(HttpServletRequest request) {
        Mem0Caller ledger = new Mem0Caller(node, KeyAuthentication.caller());
        node.authorize(ledger.caller(), GetCaller.class);
        String uri = request.getRequestURI();
        PathContainer path = PathContainer.parsePath(uri.endsWith("/") ? uri.substring(0, uri.length() - 1) : uri);
        for (Handler handler : HANDLERS) {
            var match = handler.method().equals(request.getMethod())
                    ? handler.pattern().matchAndExtract(path)
                    : null;
            if (match != null) {
                return bodies.read(request, body -> handler.answer()
                        .apply(new Request(
                                ledger,
                                new Mem0Options(body, QueryString.parse(request.getQueryString())),
                                match.getUriVariables(),
                                request.getRequestURL().toString())));
            }
        }
        throw Mem0Options.unsupported("the route " + Problem.quoted(request.getMethod() + " " + uri));
    }

    /** The clients take 403 for a bad key, and 413 for a quota that is used up. */
    private static int statusOf(Problem problem) {
        return switch (problem.code()) {
            case SUSPENDED, TOO_LARGE -> 422;
            default -> problem.status();
        };
    }

    /** The Python client needs both ids. With a {@code user_email}, the clients would send that to mem0. */
    private static JsonNode ping(Request request) {
        request.options().refuseTheRest();
        String tenant = request.ledger().key().tenant();
        return Json.STRICT
                .createObjectNode()
                .put("status", "ok")
                .put("org_id", tenant)
                .put("project_id", tenant);
    }

    private static JsonNode deleteEntity(Request request) {
        request.options().refuseTheRest();
        return new Mem0Changes(request.ledger())
                .deleteAll(FilterReader.read(request.path().get("type") + "_id", StringNode.valueOf(request.id())));
    }

    private static Handler on(String route, Function<Request, JsonNode> answer) {
        int space = route.indexOf(' ');
        return new Handler(
                route.substring(0, space),
                PathPatternParser.defaultInstance.parse(PATH + route.substring(space + 1)),
                answer);
    }
}
