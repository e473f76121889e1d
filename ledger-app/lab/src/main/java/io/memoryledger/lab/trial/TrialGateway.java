package io.memoryledger.lab.trial;

import io.memoryledger.engine.model.ModelEndpoint;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.fixtures.agent.Proposal;
import io.memoryledger.server.loopback.LoopbackModel;
import io.memoryledger.server.loopback.LoopbackModel.Completion;
import io.memoryledger.server.loopback.ModelInput;
import io.memoryledger.server.loopback.ToolLoop;
import io.memoryledger.web.http.HttpOptions;
import io.memoryledger.web.http.LedgerServer;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A real server's gateway, with a model's endpoint on loopback behind it. It serves one conversation at a time. */
final class TrialGateway implements AutoCloseable {
    private volatile Function<ModelInput, Completion> model = input -> Completion.saying("");
    private final LoopbackModel endpoint = new LoopbackModel(input -> model.apply(input));
    private @Nullable LedgerServer server;

    /** The gateway, for one key. */
    final class Door {
        private final String key;
        private final Supplier<LedgerNode> readyNode;

        Door(String key, Supplier<LedgerNode> readyNode) {
            this.key = key;
            this.readyNode = readyNode;
        }

        /** A new conversation, in which the user says one thing. */
        ToolLoop.Handled converse(
                Map<String, String> headers,
                Collection<String> tools,
                String words,
                Function<Proposal, String> runTool,
                Function<ModelInput, Completion> answer) {
            AtomicReference<Model.NoAnswerException> unanswered = new AtomicReference<>();
            model = input -> {
                try {
                    return answer.apply(input);
                } catch (Model.NoAnswerException e) {
                    unanswered.set(e);
                    throw e;
                }
            };
            Map<String, String> signed = new HashMap<>(headers);
            signed.put("Authorization", "Bearer " + key);
            String url = urlFor(readyNode.get());
            try {
                return new ToolLoop(url, signed, tools, runTool).say(words);
            } catch (IllegalStateException | IllegalArgumentException e) {
                // The client only sees that the gateway failed, so the model's own reason comes first.
                unanswered.compareAndSet(
                        null, new Model.NoAnswerException("through the gateway: " + e.getMessage(), e));
                throw unanswered.get();
            }
        }
    }

    ModelEndpoint endpoint() {
        return new ModelEndpoint(endpoint.url(), null);
    }

    /** Before its node closes. The next conversation starts a server again. */
    void stopServer() {
        if (server != null) {
            server.close();
            server = null;
        }
    }

    @Override
    public void close() {
        stopServer();
        endpoint.close();
    }

    private String urlFor(LedgerNode node) {
        if (server == null) {
            server = LedgerServer.start(node, HttpOptions.ANY_PORT);
        }
        return server.url() + "/openai/v1";
    }
}
