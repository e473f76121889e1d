package io.memoryledger.web.gateway;

import io.memoryledger.web.request.OpenAiError;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The model gave no usable reply. It has what the client is told, and never the model's key. */
final class ModelFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;
    final transient Map<String, String> headers;
    final transient JsonNode body;

    ModelFailure(int status, Map<String, String> headers, JsonNode body) {
        super(null, null, false, false);
        this.status = status;
        this.headers = headers;
        this.body = body;
    }

    /** For what the model's endpoint did not put into words itself. */
    static ModelFailure of(int status, String message) {
        return new ModelFailure(status, Map.of(), OpenAiError.of(status, "model_failed", message));
    }

    static ModelFailure unreadable(String cause) {
        return of(502, "the model's reply " + cause);
    }
}
