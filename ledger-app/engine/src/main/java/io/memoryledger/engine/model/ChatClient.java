package io.memoryledger.engine.model;

import io.memoryledger.api.Json;
import io.memoryledger.api.model.JobReason;
import io.memoryledger.engine.http.RetryAfter;
import java.io.ByteArrayOutputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Asks one model for JSON. All of its questions together share one deadline. */
final class ChatClient {
    private static final int LARGEST_REPLY_BYTES = 1 << 20;
    private static final long CHECK_MILLIS = 100;
    private static final String END_OF_THOUGHTS = "</think>";

    /** Made by the first call, since loading TLS would slow the start. It follows no redirect. */
    private static final class SharedHttp {
        static final HttpClient CLIENT =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }

    private final ModelEndpoint endpoint;
    private final String model;
    private final long deadline;
    private final BooleanSupplier stopping;

    ChatClient(ModelEndpoint endpoint, String model, Duration timeout, BooleanSupplier stopping) {
        this.endpoint = endpoint;
        this.model = model;
        this.stopping = stopping;
        deadline = System.nanoTime() + timeout.toNanos();
    }

    /** A JSON Schema in the strict form that OpenAI asks for. */
    static Map<String, Object> objectOf(Map<String, ?> properties) {
        return Map.of(
                "type",
                "object",
                "properties",
                new TreeMap<>(properties),
                "required",
                new TreeSet<>(properties.keySet()),
                "additionalProperties",
                false);
    }

    /** The input travels as JSON, so that no text in it can pass for the instructions. */
    JsonNode ask(String instructions, Object input, Map<String, Object> schema) {
        ObjectNode request = Json.STRICT.createObjectNode().put("model", model);
        ArrayNode messages = request.putArray("messages");
        messages.addObject().put("role", "system").put("content", instructions);
        messages.addObject().put("role", "user").put("content", Json.STRICT.writeValueAsString(input));
        request.putObject("response_format")
                .put("type", "json_schema")
                .putObject("json_schema")
                .put("name", "answer")
                .put("strict", true)
                .set("schema", Json.STRICT.valueToTree(schema));
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        HttpResponse<?> response = post(request, body);
        if (response.statusCode() == 400 || response.statusCode() == 422) {
            // Not every service takes a schema, and the instructions describe the format too.
            request.remove("response_format");
            body.reset();
            response = post(request, body);
        }
        if (response.statusCode() != 200) {
            throw refusal(response);
        }
        try {
            return answerIn(JsonMapper.shared().readTree(body.toByteArray()));
        } catch (JacksonException e) {
            throw new ModelException(JobReason.MALFORMED_REPLY);
        }
    }

    private HttpResponse<?> post(ObjectNode request, ByteArrayOutputStream body) {
        CompletableFuture<HttpResponse<Void>> reply = SharedHttp.CLIENT.sendAsync(
                endpoint.request(ModelEndpoint.CHAT)
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofByteArray(Json.STRICT.writeValueAsBytes(request)))
                        .build(),
                HttpResponse.BodyHandlers.ofByteArrayConsumer(
                        chunk -> chunk.filter(bytes -> body.size() <= LARGEST_REPLY_BYTES)
                                .ifPresent(body::writeBytes)));
        try {
            // The request's own timeout would not cover a body that never ends.
            while (body.size() <= LARGEST_REPLY_BYTES) {
                try {
                    return reply.get(CHECK_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException notYet) {
                    checkTime();
                }
            }
            throw new ModelException(JobReason.MALFORMED_REPLY);
        } catch (ExecutionException e) {
            throw new ModelException(body.size() == 0 ? JobReason.UNREACHABLE : JobReason.CUT_REPLY);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ModelException(JobReason.INTERRUPTED);
        } finally {
            reply.cancel(true);
        }
    }

    private void checkTime() {
        if (stopping.getAsBoolean()) {
            throw new ModelException(JobReason.INTERRUPTED);
        }
        if (System.nanoTime() - deadline > 0) {
            throw new ModelException(JobReason.TIMEOUT);
        }
    }

    private static ModelException refusal(HttpResponse<?> response) {
        int status = response.statusCode();
        JobReason reason =
                switch (status) {
                    case 429 -> JobReason.RATE_LIMITED;
                    case 408 -> JobReason.TIMEOUT;
                    case 401, 403 -> JobReason.KEY_REJECTED;
                    default -> status >= 500 ? JobReason.SERVER_ERROR : JobReason.REQUEST_REJECTED;
                };
        Duration retryAfter =
                RetryAfter.of(response).filter(value -> reason.passes()).orElse(null);
        return new ModelException(reason, reason.wire() + " (HTTP " + status + ")", retryAfter);
    }

    /** Models that ignore the schema put thoughts, a sentence or a code fence around the JSON. */
    private static JsonNode answerIn(JsonNode completion) {
        JsonNode choice = completion.path("choices").path(0);
        JsonNode content = choice.path("message").path("content");
        if (choice.path("finish_reason").asString("").matches("length|content_filter")) {
            throw new ModelException(JobReason.CUT_REPLY);
        }
        String text = content.isString() ? content.stringValue() : "";
        int thoughts = text.stripLeading().startsWith("{") ? -1 : text.indexOf(END_OF_THOUGHTS);
        text = text.substring(thoughts < 0 ? 0 : thoughts + END_OF_THOUGHTS.length());
        if (text.isBlank()) {
            throw new ModelException(JobReason.EMPTY_REPLY);
        }
        int start = text.indexOf('{');
        int end = text.lastIndexOf('}');
        if (start < 0 || end < start) {
            throw new ModelException(JobReason.MALFORMED_REPLY);
        }
        return Json.STRICT.readTree(text.substring(start, end + 1));
    }
}
