package io.memoryledger.web.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import io.memoryledger.web.request.OpenAiError;
import io.memoryledger.web.request.Problem;
import io.memoryledger.web.transfer.OpenReply;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletionException;
import tools.jackson.databind.JsonNode;

/** The reply to the client, whole or as server-sent events. Its status leaves with its first bytes. */
final class ClientConnection {
    /** The status that is counted for a request whose client has left, as nginx has it. */
    private static final int LEFT = 499;

    private static final Map<String, String> STREAM =
            Map.of("Content-Type", "text/event-stream;charset=UTF-8", "X-Accel-Buffering", "no");

    /** Ends the work for a client that has left. */
    static final class ClientLeft extends RuntimeException {
        private static final long serialVersionUID = 1;

        ClientLeft() {
            super(null, null, false, false);
        }
    }

    private final OpenReply reply;
    private boolean streaming;

    ClientConnection(OpenReply reply) {
        this.reply = reply;
    }

    synchronized void sendWhole(int status, Map<String, String> headers, JsonNode body) {
        byte[] bytes = Json.STRICT.writeValueAsBytes(body);
        Map<String, String> all = new HashMap<>(headers);
        all.put("Content-Type", "application/json");
        all.put("Content-Length", String.valueOf(bytes.length));
        reply.begin(status, all, bytes);
        reply.end();
    }

    void sendEvent(JsonNode event) {
        // As bytes, half of a character that a model has split between two pieces stays an escape.
        write("data: " + new String(Json.STRICT.writeValueAsBytes(event), UTF_8) + "\n\n");
    }

    /** While nothing else is sent, a comment keeps a proxy from hanging up, and finds out if the client has left. */
    synchronized void keepAlive() {
        if (streaming) {
            write(":\n\n");
        }
    }

    void endStream() {
        write("data: [DONE]\n\n");
        reply.end();
    }

    /** Gives the failure's status. In a stream that has begun it becomes the last event, which clients raise. */
    synchronized int fail(Throwable thrown) {
        Throwable cause =
                thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
        if (cause instanceof ClientLeft) {
            return LEFT;
        }
        ModelFailure failure = cause instanceof ModelFailure own ? own : ofLedger(Problem.of(cause));
        if (streaming) {
            reply.write(("data: " + Json.STRICT.writeValueAsString(failure.body) + "\n\n").getBytes(UTF_8));
            reply.end();
        } else {
            sendWhole(failure.status, failure.headers, failure.body);
        }
        return failure.status;
    }

    private static ModelFailure ofLedger(Problem problem) {
        return new ModelFailure(
                problem.status(),
                Map.of(),
                OpenAiError.of(problem.status(), problem.code().wire(), problem.detail()));
    }

    private synchronized void write(String text) {
        boolean open = streaming ? reply.write(text.getBytes(UTF_8)) : reply.begin(200, STREAM, text.getBytes(UTF_8));
        streaming = true;
        if (!open) {
            throw new ClientLeft();
        }
    }
}
