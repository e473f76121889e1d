package io.memoryledger.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memoryledger.api.Json;
import io.memoryledger.web.http.Http;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The official TypeScript SDK's client, in a Node.js process. */
final class SdkClient implements AutoCloseable {
    private static final Path FOLDER = Path.of("src/test/mcp-client");

    private final Process node;
    private final BufferedReader results;

    SdkClient() throws IOException {
        assumeTrue(
                Files.isDirectory(FOLDER.resolve("node_modules")),
                "the TypeScript SDK is not installed: run `npm ci` in " + FOLDER);
        node = new ProcessBuilder("node", "client.mjs")
                .directory(FOLDER.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        results = node.inputReader(UTF_8);
    }

    /** Answers with the tools that it is offered. */
    JsonNode connect(Object server) throws IOException {
        return ask("connect", server).get("tools");
    }

    JsonNode connectStateless(Object server) throws IOException {
        return ask("connectStateless", server).get("tools");
    }

    JsonNode call(String tool, String arguments, Object... values) throws IOException {
        return ask("call", Map.of("name", tool, "arguments", Json.STRICT.readTree(Http.json(arguments, values))));
    }

    void disconnect() throws IOException {
        ask("close", Map.of());
    }

    private JsonNode ask(String instruction, Object argument) throws IOException {
        node.getOutputStream()
                .write((Json.STRICT.writeValueAsString(List.of(instruction, argument)) + "\n").getBytes(UTF_8));
        node.getOutputStream().flush();
        JsonNode result = Json.STRICT.readTree(results.readLine());
        assertThat(result.has("thrown")).as(result.toString()).isFalse();
        return result;
    }

    @Override
    public void close() {
        node.descendants().forEach(ProcessHandle::destroy);
        node.destroy();
    }
}
