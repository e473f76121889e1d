package io.memoryledger.lab.replay;

import io.memoryledger.api.Json;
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
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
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

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        if (conversations < 1) {
            throw new ParameterException(spec.commandLine(), "--conversations must be 1 or more");
        }
        List<Persona> personas = RealMem.readAll(folder).stream()
                .map(persona -> persona.first(conversations))
                .toList();
        if (personas.stream().map(Persona::name).distinct().count() < personas.size()) {
            throw new IllegalArgumentException(folder + " holds two files for one persona");
        }
        Path data = Files.createTempDirectory("ledger-replay");
        ReplayReport report;
        try {
            report = measure(personas, NodeSettings.in(data).withEmbeddings(embeddings.source()));
        } finally {
            FileSystemUtils.deleteRecursively(data);
        }
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(Terminal.lines(Json.STRICT.writeValueAsString(report)));
        } else {
            report.print(out);
        }
        return report.quarantine().holds() ? 0 : 1;
    }

    private ReplayReport measure(List<Persona> personas, NodeSettings settings) {
        Timings timings = new Timings();
        try (ReplayServer server = new ReplayServer(settings, timings)) {
            long start = System.nanoTime();
            Map<String, Replay> replays = Replays.play(
                    personas,
                    subject -> new Replay(
                            server, subject, rawTurns ? Remember.TURNS : Remember.NOTES, server::awaitBacklog),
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
                    QuarantineCheck.run(server, server::restart, replays));
        }
    }
}
