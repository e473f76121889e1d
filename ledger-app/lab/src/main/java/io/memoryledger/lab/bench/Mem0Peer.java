package io.memoryledger.lab.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import io.memoryledger.projections.recall.Embedder;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.springframework.core.io.ClassPathResource;

/** Open-source mem0 in a Python process of its own, with the vectors of the ledger's embedder. */
final class Mem0Peer implements AutoCloseable {
    private final Embedder embedder;
    private final Path log;
    private final Process process;
    private final BufferedReader replies;
    private final BufferedWriter calls;

    /** Goes on from what the folder holds. */
    Mem0Peer(Path python, Path folder, Embedder embedder) {
        this.embedder = embedder;
        log = folder.resolve("mem0.log");
        try {
            Files.createDirectories(folder);
            process = new ProcessBuilder(
                            python.toString(),
                            "-c",
                            new ClassPathResource("bench/mem0_peer.py").getContentAsString(UTF_8),
                            folder.toString(),
                            Integer.toString(embedder.embed(List.of("text")).get(0).length))
                    .redirectError(log.toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException("mem0 cannot be started with " + python, e);
        }
        replies = process.inputReader(UTF_8);
        calls = process.outputWriter(UTF_8);
    }

    /** Leaves out a text that the embedder makes nothing of, since mem0 cannot store one without a vector. */
    void add(String text) {
        float[] vector = embedder.embed(List.of(text)).get(0);
        if (vector.length > 0 && !call("add", text, vector).equals(List.of(text))) {
            throw new IllegalStateException("mem0 did not store a text as it was given");
        }
    }

    /** The texts of the ten best. */
    List<String> search(String query) {
        float[] vector = embedder.embedQueries(List.of(query)).get(0);
        return vector.length == 0 ? List.of() : call("search", query, vector);
    }

    private List<String> call(String action, String text, float[] vector) {
        try {
            calls.write(
                    Json.STRICT.writeValueAsString(Map.of("action", action, "text", text, "vector", vector)) + "\n");
            calls.flush();
            String reply = replies.readLine();
            if (reply == null) {
                throw new IOException("it stopped");
            }
            return List.of(Json.STRICT.readValue(reply, String[].class));
        } catch (IOException e) {
            throw new UncheckedIOException("mem0 gave no answer: " + logged(), e);
        }
    }

    private String logged() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            return log + " cannot be read";
        }
    }

    /** Lets it close its stores. */
    @Override
    public void close() {
        try {
            calls.close();
        } catch (IOException stoppedAlready) {
            process.destroy();
        }
        process.onExit().join();
    }
}
