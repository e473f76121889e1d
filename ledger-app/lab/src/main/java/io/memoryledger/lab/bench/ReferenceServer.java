package io.memoryledger.lab.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The MCP reference memory server on standard input and output, with an entity for each memory. */
final class ReferenceServer implements AutoCloseable {
    private final Process process;
    private final BufferedReader replies;
    private final BufferedWriter requests;
    private int count;

    ReferenceServer(Path program, Path folder, List<String> texts) throws IOException {
        Path graph = folder.resolve("memory.jsonl");
        Files.write(
                graph,
                texts.stream()
                        .map(text -> Json.STRICT
                                .<ObjectNode>valueToTree(entity(text))
                                .put("type", "entity")
                                .toString())
                        .toList());
        ProcessBuilder builder = new ProcessBuilder(program.toString()).redirectError(Redirect.DISCARD);
        builder.environment().put("MEMORY_FILE_PATH", graph.toAbsolutePath().toString());
        process = builder.start();
        replies = process.inputReader(UTF_8);
        requests = process.outputWriter(UTF_8);
        request(
                "initialize",
                Map.of(
                        "protocolVersion",
                        "2025-06-18",
                        "capabilities",
                        Map.of(),
                        "clientInfo",
                        Map.of("name", "bench", "version", "1")));
        send(Map.of("jsonrpc", "2.0", "method", "notifications/initialized"));
    }

    void write(String text) {
        request(
                "tools/call",
                Map.of("name", "create_entities", "arguments", Map.of("entities", List.of(entity(text)))));
    }

    void search(String query) {
        request("tools/call", Map.of("name", "search_nodes", "arguments", Map.of("query", query)));
    }

    private Map<String, Object> entity(String text) {
        return Map.of("name", "memory-" + ++count, "entityType", "note", "observations", List.of(text));
    }

    private void request(String method, Map<String, Object> parameters) {
        try {
            send(Map.of("jsonrpc", "2.0", "id", ++count, "method", method, "params", parameters));
            JsonNode reply;
            do {
                String line = replies.readLine();
                if (line == null) {
                    throw new IOException("the reference server stopped");
                }
                reply = Json.STRICT.readTree(line);
            } while (!reply.has("id"));
            if (!reply.has("result") || reply.get("result").path("isError").asBoolean(false)) {
                throw new IOException("the reference server refused " + method + ": " + reply);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void send(Map<String, Object> message) throws IOException {
        requests.write(Json.STRICT.writeValueAsString(message) + "\n");
        requests.flush();
    }

    @Override
    public void close() {
        process.destroy();
    }
}
