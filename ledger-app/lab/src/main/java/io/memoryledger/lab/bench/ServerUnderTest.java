package io.memoryledger.lab.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.WithdrawIncident;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.ListIncidents;
import io.memoryledger.server.cli.ChildJvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** {@code ledger serve} in a process of its own, so that it shares no heap or compiler with the clients. */
final class ServerUnderTest implements Ledger, AutoCloseable {
    static final int HEAP_MEGABYTES = 1024;

    private final Process process;
    private final String url;
    private final String key;
    private final Ledger client;

    private ServerUnderTest(Process process, String url, String key) {
        this.process = process;
        this.url = url;
        this.key = key;
        client = LedgerClient.of(url, key).withAttempts(1).withTimeout(Duration.ofMinutes(5));
    }

    /** With embeddings off, unless the flags say otherwise. */
    static ServerUnderTest start(Path data, String... flags) {
        return start(
                ChildJvm.commandLine(List.of("-Xmx" + HEAP_MEGABYTES + "m", "-XX:+ExitOnOutOfMemoryError")),
                data,
                flags);
    }

    static ServerUnderTest start(List<String> program, Path data, String... flags) {
        List<String> given = List.of(flags);
        List<String> line = new ArrayList<>(program);
        line.addAll(
                List.of("serve", "--port", "0", "--data", data.toString(), "--limit", "requests_per_second=1000000"));
        line.addAll(given.contains("--embeddings") ? List.of() : List.of("--embeddings", "off"));
        line.addAll(given);
        Path keys = given.contains("--keys") ? Path.of(given.get(given.indexOf("--keys") + 1)) : data.resolve("keys");
        Path log = data.resolveSibling(data.getFileName() + ".log");
        try {
            Process process = new ProcessBuilder(line)
                    .redirectError(Redirect.appendTo(log.toFile()))
                    .start();
            Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
            BufferedReader output = process.inputReader(UTF_8);
            String listening = output.readLine();
            if (listening == null) {
                throw new IllegalStateException("the server did not start: " + Files.readString(log));
            }
            return new ServerUnderTest(
                    process,
                    listening.substring(listening.indexOf("http")),
                    Files.readString(keys.resolve("admin.key")).strip());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public <R> R call(Call<R> call) {
        return client.call(call);
    }

    /** Generated texts share halves, so an earlier round's incident would hold some of the next one's as near copies. */
    void withdrawIncidents() {
        call(new ListIncidents(IncidentStatus.OPEN, null, null))
                .incidents()
                .forEach(incident -> call(new WithdrawIncident(incident.id(), "measured")));
    }

    String session(String subject) {
        return call(OpenSession.of(subject)).id();
    }

    /** A recall that must find something, as an empty one would be no measure. */
    Runnable recall(String subject, String query) {
        String session = session(subject);
        return () -> {
            if (call(Recall.of(session, query)).memories().isEmpty()
                    && call(Recall.of(session, null)).memories().isEmpty()) {
                throw new IllegalStateException(subject + " has no memories to recall");
            }
        };
    }

    Runnable write(String subject, Write note) {
        String session = session(subject);
        return () -> call(new WriteMemory(session, note));
    }

    String url() {
        return url;
    }

    String key() {
        return key;
    }

    /** What is reachable after a full collection, as the JDK's {@code jcmd} counts it. */
    double liveHeapMegabytes() {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        try (BufferedReader histogram = new ProcessBuilder(jcmd, Long.toString(process.pid()), "GC.class_histogram")
                .start()
                .inputReader(UTF_8)) {
            String total = histogram
                    .lines()
                    .filter(line -> line.startsWith("Total"))
                    .findFirst()
                    .orElseThrow()
                    .strip();
            return Long.parseLong(total.substring(total.lastIndexOf(' ') + 1)) / (double) (1 << 20);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.toHandle().destroy();
        process.onExit().join();
    }
}
