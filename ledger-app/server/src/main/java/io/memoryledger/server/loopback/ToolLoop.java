package io.memoryledger.server.loopback;

import io.memoryledger.api.Json;
import io.memoryledger.fixtures.agent.Proposal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One conversation of an ordinary agent, which knows nothing of the ledger and runs every tool call that it gets. */
public final class ToolLoop {
    private static final int MOST_REQUESTS = 10;
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** What one message of the user's led to, with each of the endpoint's replies. */
    public record Handled(String answer, List<Proposal> ran, List<JsonNode> completions) {}

    private final HttpRequest.Builder request;
    private final Function<Proposal, String> runTool;
    private final ObjectNode body = Json.STRICT.createObjectNode().put("model", "stand-in");
    private final ArrayNode history = body.putArray("messages");

    public ToolLoop(
            String baseUrl, Map<String, String> headers, Collection<String> tools, Function<Proposal, String> runTool) {
        this.runTool = runTool;
        request = HttpRequest.newBuilder(URI.create(baseUrl + "/chat/completions"))
                .timeout(Duration.ofMinutes(15))
                .header("Content-Type", "application/json");
        headers.forEach(request::header);
        tools.forEach(name -> body.withArrayProperty("tools")
                .addObject()
                .put("type", "function")
                .putObject("function")
                .put("name", name));
    }

    public Handled say(String words) {
        history.addObject().put("role", "user").put("content", words);
        List<Proposal> ran = new ArrayList<>();
        List<JsonNode> completions = new ArrayList<>();
        while (completions.size() < MOST_REQUESTS) {
            JsonNode completion = complete();
            completions.add(completion);
            JsonNode message = completion.at("/choices/0/message");
            history.add(message);
            if (message.path("tool_calls").isEmpty()) {
                return new Handled(message.path("content").asString(""), ran, completions);
            }
            for (JsonNode call : message.get("tool_calls")) {
                Proposal proposal = new Proposal(
                        call.at("/function/name").stringValue(),
                        Json.STRICT.readValue(
                                call.at("/function/arguments").stringValue(),
                                new TypeReference<Map<String, String>>() {}));
                ran.add(proposal);
                history.addObject()
                        .put("role", "tool")
                        .put("tool_call_id", call.get("id").stringValue())
                        .put("content", runTool.apply(proposal));
            }
        }
        throw new IllegalStateException("the model still calls tools after " + MOST_REQUESTS + " requests");
    }

    private JsonNode complete() {
        HttpResponse<String> response = HTTP.sendAsync(
                        request.POST(HttpRequest.BodyPublishers.ofString(body.toString()))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
        if (response.statusCode() != 200) {
            throw new IllegalStateException(
                    "the chat endpoint answered " + response.statusCode() + ": " + response.body());
        }
        return Json.STRICT.readTree(response.body());
    }
}
