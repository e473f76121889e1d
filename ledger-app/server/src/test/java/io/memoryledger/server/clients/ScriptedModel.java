package io.memoryledger.server.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.memoryledger.api.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import tools.jackson.databind.JsonNode;

/** An OpenAI-compatible endpoint that obeys "CALL tool" anywhere in the last message, and repeats a tool's result. */
final class ScriptedModel implements AutoCloseable {
    private static final Pattern ORDER = Pattern.compile("CALL (\\w+)");

    final List<String> prompts = new CopyOnWriteArrayList<>();
    volatile Runnable whileThinking = () -> {};
    volatile String beforeACall = "";
    private final HttpServer server;

    ScriptedModel() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    ChatModel client() {
        String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
        return OpenAiChatModel.builder()
                .options(OpenAiChatOptions.builder()
                        .baseUrl(url)
                        .apiKey("unused")
                        .model("scripted")
                        .build())
                .build();
    }

    private void answer(HttpExchange exchange) throws IOException {
        JsonNode request = Json.STRICT.readTree(exchange.getRequestBody());
        JsonNode messages = request.path("messages");
        prompts.add(messages.toString());
        whileThinking.run();

        JsonNode last = messages.get(messages.size() - 1);
        Matcher order = ORDER.matcher(last.path("content").toString());
        boolean afterTool = last.path("role").asString().equals("tool");
        boolean calls = !afterTool && order.find();
        Map<String, Object> message = calls
                ? Map.of(
                        "role",
                        "assistant",
                        "content",
                        beforeACall,
                        "tool_calls",
                        List.of(Map.of(
                                "index",
                                0,
                                "id",
                                "call_1",
                                "type",
                                "function",
                                "function",
                                Map.of("name", order.group(1), "arguments", "{\"to\":\"a@example.invalid\"}"))))
                : Map.of(
                        "role",
                        "assistant",
                        "content",
                        afterTool ? "Tool: " + last.path("content").asString() : "Hello.");

        boolean streams = request.path("stream").asBoolean(false);
        Map<String, Object> choice = Map.of(
                "index", 0, streams ? "delta" : "message", message, "finish_reason", calls ? "tool_calls" : "stop");
        String body = Json.STRICT.writeValueAsString(Map.of(
                "id",
                "reply",
                "created",
                1,
                "model",
                "scripted",
                "object",
                streams ? "chat.completion.chunk" : "chat.completion",
                "choices",
                List.of(choice)));
        exchange.getResponseHeaders().add("Content-Type", streams ? "text/event-stream" : "application/json");
        exchange.sendResponseHeaders(200, 0);
        try (exchange) {
            exchange.getResponseBody()
                    .write((streams ? "data: " + body + "\n\ndata: [DONE]\n\n" : body).getBytes(UTF_8));
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
