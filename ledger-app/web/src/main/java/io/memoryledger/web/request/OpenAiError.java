package io.memoryledger.web.request;

import io.memoryledger.api.Json;
import tools.jackson.databind.node.ObjectNode;

/** A refusal in the shape that OpenAI's clients read. Every refusal under {@link #PREFIX} has it. */
public final class OpenAiError {
    public static final String PREFIX = "/openai/";

    private OpenAiError() {}

    public static ObjectNode of(int status, String code, String message) {
        ObjectNode body = Json.STRICT.createObjectNode();
        body.putObject("error")
                .put("message", message)
                .put("type", typeOf(status))
                .putNull("param")
                .put("code", code);
        return body;
    }

    private static String typeOf(int status) {
        return switch (status) {
            case 401 -> "authentication_error";
            case 403 -> "permission_error";
            case 429 -> "rate_limit_error";
            default -> status >= 500 ? "server_error" : "invalid_request_error";
        };
    }
}
