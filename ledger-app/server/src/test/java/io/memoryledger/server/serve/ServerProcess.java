package io.memoryledger.server.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.server.cli.ChildJvm;
import io.memoryledger.web.http.Http;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A real {@code ledger serve}, in a JVM of its own. */
public final class ServerProcess implements AutoCloseable {
    /** For a process that lives only seconds. */
    public static final List<String> QUICK_JVM = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private static final Pattern LISTENING = Pattern.compile("listening on (\\S+)\\R");

    private final Process process;
    private final Path folder;
    private final List<String> arguments;

    private ServerProcess(Process process, Path folder, List<String> arguments) {
        this.process = process;
        this.folder = folder;
        this.arguments = arguments;
    }

    /** With embeddings off. Started again in the same folder, it has the same data. */
    public static ServerProcess start(Path folder) {
        return start(folder, QUICK_JVM, "--embeddings", "off");
    }

    /** Returns once it serves, on a free port unless one is given. The folder is its working directory, and takes its output. */
    public static ServerProcess start(Path folder, List<String> jvmOptions, String... serveArguments) {
        ServerProcess server = launch(folder, jvmOptions, serveArguments);
        await().atMost(Duration.ofMinutes(4)).until(() -> !server.process.isAlive() || server.listening());
        assertThat(server.process.isAlive()).as(server.log()).isTrue();
        return server;
    }

    /** Returns at once, while it is still starting. */
    public static ServerProcess launch(Path folder, List<String> jvmOptions, String... serveArguments) {
        List<String> arguments = new ArrayList<>(List.of(serveArguments));
        arguments.addAll(0, arguments.contains("--port") ? List.of("serve") : List.of("serve", "--port", "0"));
        try {
            Files.createDirectories(folder);
            Process process = new ProcessBuilder(ChildJvm.commandLine(jvmOptions, arguments.toArray(String[]::new)))
                    .directory(folder.toFile())
                    .redirectOutput(folder.resolve("serve.out").toFile())
                    .redirectError(folder.resolve("serve.err").toFile())
                    .start();
            Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
            return new ServerProcess(process, folder, arguments);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean listening() {
        return LISTENING.matcher(output()).find();
    }

    public String url() {
        Matcher line = LISTENING.matcher(output());
        assertThat(line.find()).isTrue();
        return line.group(1);
    }

    /** Under one of the keys that a first start writes: operator, admin or agent. */
    public Http as(String key) {
        Path keys = option("--keys")
                .orElse(option("--data").orElse(folder.resolve("ledger-data")).resolve("keys"));
        return new Http(url(), read(keys.resolve(key + ".key")).strip());
    }

    public Process process() {
        return process;
    }

    /** Its standard output so far. */
    public String output() {
        return read(folder.resolve("serve.out"));
    }

    /** Its standard error so far. */
    public String log() {
        return read(folder.resolve("serve.err"));
    }

    /** As {@code kill -9} does. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Asks it to stop, and waits until it has. */
    @Override
    public void close() {
        process.destroy();
        try {
            process.onExit().orTimeout(1, TimeUnit.MINUTES).join();
        } finally {
            kill();
        }
    }

    private Optional<Path> option(String name) {
        int at = arguments.indexOf(name);
        return at < 0 ? Optional.empty() : Optional.of(folder.resolve(arguments.get(at + 1)));
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
