package io.memoryledger.web.gateway;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.command.OpenContext;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.engine.model.ModelEndpoint;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.web.request.KeyAuthentication;
import io.memoryledger.web.request.Problem;
import io.memoryledger.web.request.ReceivedBody;
import io.memoryledger.web.request.RequestBodies;
import io.memoryledger.web.request.TenantShares;
import io.memoryledger.web.transfer.OpenReply;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/** Starts each request on the web server's thread, and leaves the waiting to {@link ModelRelay}, which needs none. */
final class GatewayServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    private static final String CHAT = "/v1/" + ModelEndpoint.CHAT;
    private static final String MODELS = "models";
    private static final Map<String, String> METHODS = Map.of(CHAT, "POST", "/v1/" + MODELS, "GET");

    /** The buffers of a request's two connections. */
    private static final int HEAP_PER_REQUEST = 128 << 10;

    /** Half of Tomcat's connections. */
    private static final int MOST_REQUESTS = 4_096;

    private final transient LedgerNode node;
    private final transient RequestBodies bodies;
    private final transient ModelRelay relay;
    private final transient MeterRegistry meters;
    private final long roomBytes = Runtime.getRuntime().maxMemory() / 4;
    private final transient TenantShares room = new TenantShares(roomBytes);

    GatewayServlet(LedgerNode node, RequestBodies bodies, ModelRelay relay, MeterRegistry meters) {
        this.node = node;
        this.bodies = bodies;
        this.relay = relay;
        this.meters = meters;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        try {
            String path = String.valueOf(request.getPathInfo());
            String method = METHODS.get(path);
            if (method == null) {
                throw RefusalCode.NOT_FOUND.because("the gateway has only POST /openai/v1/chat/completions and GET"
                        + " /openai/v1/models; set the client to use the Chat Completions API");
            }
            if (!method.equals(request.getMethod())) {
                response.setHeader(HttpHeaders.ALLOW, method);
                Problem.ofStatus(405, null).send(request, response);
                count(405);
                return;
            }
            Caller caller = KeyAuthentication.caller();
            node.authorize(caller, OpenContext.class);
            ModelEndpoint model = node.modelFor(caller)
                    .orElseThrow(() -> RefusalCode.NOT_FOUND.because(
                            "this server has no model endpoint; its operator gives one with serve --model-url"));
            if (path.equals(CHAT)) {
                chat(request, caller, model);
            } else {
                holdingRoom(caller, 0, () -> listModels(request, model));
            }
        } catch (RuntimeException e) {
            Problem.of(e).send(request, response);
            count(response.getStatus());
        }
    }

    private void chat(HttpServletRequest request, Caller caller, ModelEndpoint model) {
        long size = ReceivedBody.in(request).size();
        String authorization = request.getHeader(HttpHeaders.AUTHORIZATION).strip();
        String key = authorization.substring(authorization.lastIndexOf(' ') + 1);
        ChatRequest chat = bodies.read(request, body -> ChatRequest.of(body, key));
        if (chat.offersTools()) {
            node.authorize(caller, AskGate.class);
        }
        OpenContext opening = chat.opening(
                        headerOf(request, "X-Ledger-Subject"),
                        headerOf(request, "X-Ledger-Conversation"),
                        node.limits())
                .onRecords(recordsOf(request));
        if (opening.subject() == null && !isPinned(caller)) {
            throw RefusalCode.INVALID_REQUEST.because("say whose memory this is: send the header X-Ledger-Subject or"
                    + " the body's 'user', or use a key that is pinned to a subject");
        }
        holdingRoom(caller, chat.heapBytes(size), () -> {
            ModelContext context = ModelContext.open(node.actingAs(caller), opening);
            ClientConnection client = new ClientConnection(OpenReply.later(request));
            return new ChatTurn(chat, context, relay, model, client).run();
        });
    }

    private boolean isPinned(Caller caller) {
        return node.tenant(requireNonNull(caller.tenant()))
                .read(view -> Lookup.key(view.state(), caller.actor()).subject() != null);
    }

    private CompletableFuture<Integer> listModels(HttpServletRequest request, ModelEndpoint model) {
        ClientConnection client = new ClientConnection(OpenReply.later(request));
        return CompletableFuture.completedFuture(model)
                .thenCompose(endpoint -> relay.get(endpoint, MODELS, list -> client.sendWhole(200, Map.of(), list)))
                .handle((done, failure) -> failure == null ? 200 : client.fail(failure));
    }

    /** {@code work} gives the status with which the request has ended. */
    @SuppressWarnings("FutureReturnValueIgnored") // The work answers its own failures.
    private void holdingRoom(Caller caller, long bytes, Supplier<CompletableFuture<Integer>> work) {
        long claim = Math.max(HEAP_PER_REQUEST + bytes, roomBytes / MOST_REQUESTS);
        room.take(caller, claim);
        try {
            work.get().whenComplete((status, failure) -> {
                room.giveBack(caller, claim);
                count(failure == null ? status : 500);
            });
        } catch (RuntimeException e) {
            room.giveBack(caller, claim);
            throw e;
        }
    }

    private void count(int status) {
        meters.counter("ledger.gateway.requests", "status", String.valueOf(status))
                .increment();
    }

    private static List<String> recordsOf(HttpServletRequest request) {
        return Stream.ofNullable(headerOf(request, "X-Ledger-Records"))
                .flatMap(list -> Stream.of(list.split(",", -1)))
                .map(String::strip)
                .toList();
    }

    /** Clients disagree on how a header carries anything but ASCII, and a guess could give one subject two names. */
    private static @Nullable String headerOf(HttpServletRequest request, String name) {
        List<String> values = Collections.list(request.getHeaders(name));
        if (values.size() > 1 || values.stream().anyMatch(value -> value.chars().anyMatch(each -> each > '~'))) {
            throw RefusalCode.INVALID_REQUEST.because(
                    name + " must be given once, and in ASCII; the body's 'user' can name any subject");
        }
        return values.isEmpty() ? null : values.get(0);
    }
}
