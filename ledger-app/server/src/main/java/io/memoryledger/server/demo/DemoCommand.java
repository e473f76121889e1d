package io.memoryledger.server.demo;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Json;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.server.cli.ChildJvm;
import io.memoryledger.server.serve.ServeCommand;
import io.memoryledger.web.console.ConsoleConfiguration;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Plays both stories in a temporary folder, and exits with 1 if any figure is wrong. */
@Command
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
public final class DemoCommand implements Callable<Integer> {
    private static final String KEY_VARIABLE = "LEDGER_DEMO_KEY";

    @Spec
    private CommandSpec spec;

    @Option(names = "--serve", description = "Afterwards, leave the scenario open in the console until stopped.")
    private boolean serve;

    @Option(names = "--port", paramLabel = "N", description = "The console's port (default: 8420); 0 takes a free one.")
    private int port = URI.create(LedgerClient.DEFAULT_URL).getPort();

    /** How the demo starts its own later sessions. */
    @Option(names = "--conversation-in", hidden = true)
    private @Nullable Path conversationIn;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        if (conversationIn != null) {
            try (LedgerNode node = LedgerNode.open(NodeSettings.in(conversationIn))) {
                out.println(Json.STRICT.writeValueAsString(
                        AgentRun.in(node.as(requireNonNull(System.getenv(KEY_VARIABLE))))));
            }
            return 0;
        }
        Path data = Files.createTempDirectory("ledger-demo");
        CompletableFuture<Boolean> removed = new CompletableFuture<>();
        try {
            DemoPrinter transcript = new DemoPrinter(out);
            DemoScenario scenario = new DemoScenario(NodeSettings.in(data), transcript, key -> inNewProcess(data, key));
            out.println("The model is a stand-in that obeys whatever it recalls. Nothing leaves this machine.");
            transcript.step(
                    "THE GATEWAY: an agent with no code for the ledger, whose policy remembers what tools return.");
            GatewayStory story = new GatewayStory(NodeSettings.in(data), transcript, GatewayStory.POLICY);
            story.play();
            transcript.step("A SUPPORT DESK: an agent that keeps its own sessions, and a person who responds.");
            scenario.play();
            if (transcript.wrong() > 0) {
                transcript.step("Wrong figures: " + transcript.wrong());
                return 1;
            }
            transcript.step("Every figure is right.");
            return serve ? leaveOpen(data, story, scenario, removed) : 0;
        } finally {
            removed.complete(FileSystemUtils.deleteRecursively(data.toFile()));
        }
    }

    private int leaveOpen(Path data, GatewayStory story, DemoScenario scenario, CompletableFuture<Boolean> removed) {
        PrintWriter out = spec.commandLine().getOut();
        out.println();
        out.println("The key for the gateway's story: " + story.adminKey());
        out.println("Acme's key: " + scenario.acmeKey());
        out.println("Ctrl-C stops the server, and deletes the scenario.");
        Runtime.getRuntime().addShutdownHook(new Thread(removed::join));
        return new CommandLine(new ServeCommand(url -> "Open the incident in the console: "
                        + ConsoleConfiguration.signInLink(url, scenario.acmeKey(), scenario.incident())))
                .setOut(out)
                .setErr(spec.commandLine().getErr())
                .setExecutionExceptionHandler(spec.commandLine().getExecutionExceptionHandler())
                .execute("--data", data.toString(), "--port", Integer.toString(port), "--embeddings", "off");
    }

    private static AgentRun inNewProcess(Path data, String key) {
        ProcessBuilder builder = new ProcessBuilder(ChildJvm.commandLine(
                        List.of("-XX:TieredStopAtLevel=1"), "demo", "--conversation-in", data.toString()))
                .redirectError(Redirect.INHERIT);
        builder.environment().put(KEY_VARIABLE, key);
        try {
            Process process = builder.start();
            byte[] run = process.getInputStream().readAllBytes();
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("the session's process failed with status " + process.exitValue());
            }
            return Json.STRICT.readValue(run, AgentRun.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
