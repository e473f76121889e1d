package io.memoryledger.lab.replay;

import io.memoryledger.api.Json;
import io.memoryledger.api.model.Role;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.lab.realmem.Persona;
import io.memoryledger.lab.realmem.RealMem;
import io.memoryledger.lab.realmem.Replay;
import io.memoryledger.lab.realmem.Replay.Remember;
import io.memoryledger.lab.replay.ReplayReport.Score;
import io.memoryledger.server.cli.Terminal;
import io.memoryledger.server.storage.EmbeddingOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code bench replay}: it fails if a withheld memory comes back, or if another one does not. */
@Command
@SuppressWarnings("NullAway.Init") // picocli sets the spec and the folder.
public final class ReplayCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "The folder of RealMem's persona files.")
    private Path folder;

    @Mixin
    private EmbeddingOptions embeddings = new EmbeddingOptions();

    @Option(names = "--raw-turns", description = "Remember every turn of the dialogues instead of the extracted notes.")
    private boolean rawTurns;

    @Option(
            names = "--conversations",
            paramLabel = "N",
            description = "Replay only each persona's first N conversations.")
    private int conversations = Integer.MAX_VALUE;

    @Option(
            names = "--capture",
            split = ",",
            paramLabel = "ROLE",
            description = "Replay through add and search alone, capturing these roles: user, or user,assistant.")
    private List<Role> capture = new ArrayList<>();

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        if (conversations < 1) {
            throw new ParameterException(spec.commandLine(), "--conversations must be 1 or more");
        }
        if (rawTurns && !capture.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "Give --capture or --raw-turns, not both");
        }
        List<Persona> personas = RealMem.readAll(folder).stream()
                .map(persona -> persona.first(conversations))
                .toList();
        if (personas.stream().map(Persona::name).distinct().count() < personas.size()) {
            throw new IllegalArgumentException(folder + " holds two files for one persona");
        }
        Path data = Files.createTempDirectory("ledger-replay");
        Timings timings = new Timings();
        try (ReplayServer server =
                new ReplayServer(NodeSettings.in(data).withEmbeddings(embeddings.source()), timings)) {
            if (!capture.isEmpty()) {
                CaptureReport report = CaptureReport.measure(
                        server, personas, capture, spec.commandLine().getErr());
                print(report, report::print);
                return 0;
            }
            ReplayReport report = measure(personas, server, timings);
            print(report, report::print);
            return report.quarantine().holds() ? 0 : 1;
        } finally {
            FileSystemUtils.deleteRecursively(data);
        }
    }

    private void print(Object report, Consumer<PrintWriter> asText) {
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(Terminal.lines(Json.STRICT.writeValueAsString(report)));
        } else {
            asText.accept(out);
        }
    }

    private ReplayReport measure(List<Persona> personas, ReplayServer server, Timings timings) {
        long start = System.nanoTime();
        Map<String, Replay> replays = Replays.play(
                personas,
                subject -> new Replay(server, subject, rawTurns ? Remember.TURNS : Remember.NOTES, server::awaitBacklog)
                        .withToolResults(),
                "Conversations",
                spec.commandLine().getErr());
        double seconds = (System.nanoTime() - start) / 1e9;
        List<Timings.Row> rows = timings.rows();
        List<Score> scores = replays.entrySet().stream()
                .map(each -> Score.of(each.getKey(), List.of(each.getValue())))
                .toList();
        return new ReplayReport(
                scores,
                Score.of("all", replays.values()),
                seconds,
                rows,
                ToolIncidents.of(server, replays.values()),
                QuarantineCheck.run(server, server::restart, replays));
    }
}
