package io.memoryledger.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A short, ordinary use of the program, from which the launcher records the classes to load ahead of time. It serves
 * a ledger in the folder {@code training}, on a free port.
 */
public final class ClassArchiveRun {
    private static final Path DATA = Path.of("training");
    private static final PrintWriter ERR = new PrintWriter(System.err, true, UTF_8);

    private final String url;

    private ClassArchiveRun(String url) {
        this.url = url;
    }

    public static void main(String[] args) {
        // The server's threads would keep the JVM alive.
        CompletableFuture.runAsync(ClassArchiveRun::train)
                .orTimeout(5, TimeUnit.MINUTES)
                .handle((done, failure) -> {
                    if (failure != null) {
                        failure.printStackTrace(ERR);
                    }
                    return failure == null ? 0 : 1;
                })
                .thenAccept(System::exit)
                .join();
    }

    private static void train() {
        try {
            ClassArchiveRun ledger = new ClassArchiveRun(serve());
            Path notes = Files.writeString(DATA.resolve("notes.md"), "# Notes\n\n- Prefers email.\n");
            ledger.run("import", notes.toString(), "--subject", "me");
            ledger.run("source", "register", "ticket", "--text", "Call me Sam.");
            String session = Json.STRICT
                    .readTree(ledger.run("session", "open", "--subject", "me", "--json"))
                    .path("id")
                    .asString();
            ledger.run("source", "read", session, "--source", "ticket");
            ledger.run("memory", "write", session, "--kind", "note", "--text", "Goes by Sam.");
            ledger.run("recall", session, "--query", "email");
            ledger.run("action", "ask", session, "--name", "reply");
            ledger.run("incident", "open", "--source", "ticket", "--reason", "training");
            ledger.run("memory", "list");
            ledger.run("memory", "list", "--help");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Answers with the server's URL, which ends the first line that it prints. */
    private static String serve() throws IOException {
        PipedReader printed = new PipedReader();
        PrintWriter out = new PrintWriter(new PipedWriter(printed), true);
        new Thread(
                        () -> {
                            try (out) {
                                Main.run(out, ERR, "serve", "--data", DATA.toString(), "--port", "0");
                            }
                        },
                        "serve")
                .start();
        String line = requireNonNull(new BufferedReader(printed).readLine(), "the server did not start");
        return line.substring(line.lastIndexOf(' ') + 1);
    }

    private String run(String... words) {
        StringWriter out = new StringWriter();
        Stream<String> access = Stream.of(
                "--url", url, "--key-file", DATA.resolve("keys/admin.key").toString());
        if (Main.run(
                        new PrintWriter(out),
                        ERR,
                        Stream.concat(Stream.of(words), access).toArray(String[]::new))
                != 0) {
            throw new IllegalStateException(List.of(words) + " failed");
        }
        return out.toString();
    }
}
