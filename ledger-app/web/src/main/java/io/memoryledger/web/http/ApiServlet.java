package io.memoryledger.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Correlation;
import io.memoryledger.api.Json;
import io.memoryledger.api.routes.Endpoint;
import io.memoryledger.core.decision.Result;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.Dispatcher;
import io.memoryledger.web.request.KeyAuthentication;
import io.memoryledger.web.request.Problem;
import io.memoryledger.web.request.RequestBodies;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.ObjectWriter;

/** Serves every {@link Endpoint}. It is a plain servlet, since the records already say all that Spring MVC would work out. */
final class ApiServlet extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final Logger LOG = LoggerFactory.getLogger(ApiServlet.class);

    /** With no flush, a short reply leaves in one packet with its length, and a long one is streamed. */
    private static final ObjectWriter REPLIES = Json.STRICT
            .writer()
            .without(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .without(StreamWriteFeature.AUTO_CLOSE_TARGET);

    private record Series(String route, int status) {}

    private final transient Dispatcher dispatcher;
    private final transient RequestBodies bodies;
    private final transient MeterRegistry meters;
    private final transient Map<Series, Timer> timers = new ConcurrentHashMap<>();

    ApiServlet(Dispatcher dispatcher, RequestBodies bodies, MeterRegistry meters) {
        this.dispatcher = dispatcher;
        this.bodies = bodies;
        this.meters = meters;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        long start = System.nanoTime();
        Routes.Match match = Routes.find(request).orElse(null);
        if (match == null) {
            refuseRoute(request, response);
            return;
        }
        Caller caller = KeyAuthentication.caller();
        Result.Accepted<?> result;
        try {
            dispatcher.authorize(caller, match.endpoint().type());
            result = bodies.read(
                    request,
                    body -> dispatcher.dispatch(
                            caller.with(correlationOf(request)),
                            CallReader.read(match, request.getQueryString(), body)));
        } catch (RuntimeException e) {
            Problem.of(e).send(response);
            record(match.endpoint(), caller, response.getStatus(), start);
            return;
        }
        response.setStatus(result.created() && match.endpoint().route().creates() ? 201 : 200);
        send(result.reply(), response);
        record(match.endpoint(), caller, response.getStatus(), start);
    }

    private static @Nullable Correlation correlationOf(HttpServletRequest request) {
        String correlation = request.getHeader(Correlation.CORRELATION_HEADER);
        String trace = request.getHeader(Correlation.TRACE_HEADER);
        return correlation == null && trace == null ? null : new Correlation(correlation, trace);
    }

    private static void refuseRoute(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Set<String> methods = Routes.methodsFor(request);
        if (!methods.isEmpty()) {
            response.setHeader(HttpHeaders.ALLOW, String.join(", ", methods));
        }
        response.sendError(methods.isEmpty() ? 404 : 405);
    }

    private static void send(Object reply, HttpServletResponse response) throws IOException {
        if (reply instanceof String text) {
            response.setContentType("text/plain;charset=UTF-8");
            response.getOutputStream().write(text.getBytes(UTF_8));
            return;
        }
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        try {
            REPLIES.writeValue(response.getOutputStream(), reply);
        } catch (JacksonIOException e) {
            throw new IOException("the client left before its reply was sent", e);
        }
    }

    /** Names the route and never the path, which is the caller's own text. */
    private void record(Endpoint endpoint, Caller caller, int status, long start) {
        long nanos = System.nanoTime() - start;
        timers.computeIfAbsent(
                        new Series(endpoint.route().http(), status), series -> Timer.builder("ledger.http.requests")
                                .description("Calls over HTTP, from routing to reply")
                                .tags("route", series.route(), "status", String.valueOf(series.status()))
                                .register(meters))
                .record(Duration.ofNanos(nanos));
        LOG.atDebug()
                .addKeyValue("route", endpoint.route().http())
                .addKeyValue("status", status)
                .addKeyValue("actor", caller.actor())
                .addKeyValue("micros", nanos / 1_000)
                .log("Answered a call");
    }
}
