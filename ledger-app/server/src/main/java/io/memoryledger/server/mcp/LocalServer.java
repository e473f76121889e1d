package io.memoryledger.server.mcp;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.engine.store.PrivateFiles;
import io.memoryledger.server.cli.ChildJvm;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The server on this machine, started in a process of its own if none is listening, and stopped again if so. */
final class LocalServer implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final Duration LONGEST_START = Duration.ofMinutes(3);
    private static final Duration LONGEST_STOP = Duration.ofSeconds(40);

    /** A start fails while another process, itself starting or stopping, holds the folder. */
    private static final int ATTEMPTS = 3;

    private static final Duration BETWEEN_ATTEMPTS = Duration.ofSeconds(4);

    private final Path data;
    private final int port;
    private final PrintWriter err;
    private volatile @Nullable Process started;

    LocalServer(Path data, int port, PrintWriter err) {
        this.data = data.toAbsolutePath().normalize();
        this.port = port;
        this.err = err;
    }

    String url() {
        return "http://" + HOST + ":" + port;
    }

    void ensureRunning() {
        try {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                if (listens()) {
                    return;
                }
                Process process = start();
                if (awaitListening(LONGEST_START, process::isAlive) || awaitListening(BETWEEN_ATTEMPTS, () -> true)) {
                    return;
                }
                close();
            }
            List<String> lines = Files.readAllLines(log());
            throw RefusalCode.UNAVAILABLE.because(
                    "the local server did not start" + (lines.isEmpty() ? "" : ": " + lines.get(lines.size() - 1)));
        } catch (IOException e) {
            throw new LedgerException(
                    RefusalCode.UNAVAILABLE,
                    "cannot start the local server in " + data + "; give a folder that you can write to with --data",
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LedgerException(RefusalCode.UNAVAILABLE, "interrupted while the local server started", e);
        }
    }

    private Process start() throws IOException {
        PrivateFiles.createFolder(data);
        err.println("ledger: starting a server at " + url() + "; its log is " + log());
        // Its output must not reach the client, which reads this process's own as messages.
        Process process = new ProcessBuilder(ChildJvm.commandLine(
                        List.of(), "serve", "--data", data.toString(), "--port", String.valueOf(port)))
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log().toFile()))
                .start();
        started = process;
        return process;
    }

    private Path log() {
        return data.resolve("server.log");
    }

    private boolean awaitListening(Duration longest, Supplier<Boolean> worthWaiting) throws InterruptedException {
        long start = System.nanoTime();
        while (!listens()) {
            if (!worthWaiting.get() || System.nanoTime() - start > longest.toNanos()) {
                return false;
            }
            Thread.sleep(100);
        }
        return true;
    }

    /** A server opens its port last, once it can answer. */
    private boolean listens() {
        try (var socket = new Socket()) {
            socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 1_000);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public void close() {
        Process process = started;
        if (process != null) {
            process.destroy();
            process.onExit()
                    .completeOnTimeout(process, LONGEST_STOP.toSeconds(), TimeUnit.SECONDS)
                    .join()
                    .destroyForcibly();
        }
    }
}
