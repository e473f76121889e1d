package io.memoryledger.lab.bench;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.lab.realmem.Persona;
import io.memoryledger.lab.realmem.RealMem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Runs the rows that it has the means for, and says which it left out. A missed target is a result, not a failure. */
@Command
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
public final class BenchCommand implements Callable<Integer> {
    enum Group {
        RECALL,
        WRITES,
        REFERENCE,
        HYBRID,
        MEM0,
        TURNS,
        GATEWAY,
        TRIAGE,
        WATCH,
        SCALE,
        TENANTS,
        LAUNCHER,
        POSTGRES
    }

    record Report(String sentences, double scale, int cores, String java, List<Row> rows, List<String> skipped) {}

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--realmem",
            paramLabel = "DIR",
            description = "RealMem's histories. Without them, texts are of made-up words.")
    private @Nullable Path realmem;

    @Option(
            names = "--reference",
            paramLabel = "PROGRAM",
            description = "The mcp-server-memory program of npm's @modelcontextprotocol/server-memory.")
    private @Nullable Path reference;

    @Option(names = "--mem0", paramLabel = "PYTHON", description = "A Python that has PyPI's mem0ai installed.")
    private @Nullable Path mem0;

    @Option(
            names = "--database",
            paramLabel = "JDBC_URL",
            description = "A PostgreSQL database, in which a schema is made and dropped.")
    private @Nullable String database;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "GROUP",
            description =
                    "Some of: recall, writes, reference, hybrid, mem0, turns, gateway, triage, watch, scale, tenants, launcher, postgres.")
    private List<Group> only = new ArrayList<>();

    @Option(
            names = "--scale",
            paramLabel = "FRACTION",
            description = "Shrinks every size and duration; the targets are stated at 1.")
    private double scale = 1;

    @Option(names = "--keep", paramLabel = "DIR", description = "Keeps the large ledgers here, and uses them again.")
    private @Nullable Path keep;

    @Option(names = "--chart", paramLabel = "FILE", description = "Also writes the rows as an SVG chart.")
    private @Nullable Path chart;

    @Option(names = "--json", description = "Prints JSON.")
    private boolean json;

    private final List<Row> rows = new ArrayList<>();
    private final List<String> skipped = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        if (!(scale > 0 && scale <= 1)) {
            throw new ParameterException(spec.commandLine(), "--scale must be above 0 and at most 1");
        }
        // The JDK keeps only five idle connections otherwise, and the other clients would reconnect for each write.
        System.setProperty("http.maxConnections", "32");
        Optional<List<Persona>> personas = Optional.ofNullable(realmem).map(RealMem::readAll);
        Path scratch = Files.createTempDirectory("ledger-bench");
        try {
            BenchSetup setup = new BenchSetup(
                    scratch,
                    requireNonNullElse(keep, scratch).toAbsolutePath(),
                    personas.map(TextGenerator::of).orElseGet(TextGenerator::madeUp),
                    scale,
                    spec.commandLine().getErr());
            measure(setup, personas);
            if (json) {
                spec.commandLine()
                        .getOut()
                        .println(Json.STRICT.writeValueAsString(new Report(
                                setup.sentences().origin(),
                                scale,
                                Runtime.getRuntime().availableProcessors(),
                                Runtime.version().toString(),
                                rows,
                                skipped)));
            }
            if (chart != null) {
                Files.writeString(chart, Chart.of(rows));
            }
            return 0;
        } finally {
            FileSystemUtils.deleteRecursively(scratch);
        }
    }

    private void measure(BenchSetup setup, Optional<List<Persona>> personas) {
        RecallRows recall = new RecallRows(setup);
        WriteRows writes = new WriteRows(setup);
        Path launcher = Path.of("ledger").toAbsolutePath();
        Optional<Path> jar = Optional.of(launcher.resolveSibling("ledger-app/server/target/ledger.jar"))
                .filter(Files::exists);
        run(Group.RECALL, personas, "--realmem", recall::quality);
        run(Group.WRITES, writes::onH2);
        run(Group.REFERENCE, Optional.ofNullable(reference), "--reference", recall::againstReference);
        run(Group.HYBRID, recall::hybrid);
        run(Group.MEM0, Optional.ofNullable(mem0), "--mem0", recall::againstMem0);
        run(Group.TURNS, new TurnRows(setup)::all);
        run(Group.GATEWAY, new GatewayRows(setup)::all);
        run(Group.TRIAGE, new TriageRows(setup)::all);
        run(Group.WATCH, new WatchRows(setup)::all);
        run(Group.SCALE, new ScaleRows(setup)::all);
        run(Group.TENANTS, () -> StartRows.manyTenants(setup));
        run(
                Group.LAUNCHER,
                jar,
                "the project's root as the working directory",
                built -> StartRows.launcher(setup, launcher, built));
        run(Group.POSTGRES, Optional.ofNullable(database), "--database", writes::onPostgres);
    }

    private <T> void run(Group group, Optional<T> means, String need, Function<T, List<Row>> measure) {
        run(group, () -> means.map(measure).orElseGet(() -> {
            String note = group.name().toLowerCase(Locale.ROOT) + " needs " + need;
            skipped.add(note);
            print("Skipped: " + note);
            return List.of();
        }));
    }

    private void run(Group group, Supplier<List<Row>> measure) {
        if (only.isEmpty() || only.contains(group)) {
            for (Row row : measure.get()) {
                rows.add(row);
                print(row.measure() + "\n  ledger    " + row.ledger() + "\n  baseline  " + row.baseline() + ", "
                        + row.baselineName() + "\n  result    " + row.verdict());
            }
        }
    }

    private void print(String lines) {
        if (!json) {
            spec.commandLine().getOut().println(lines);
        }
    }
}
