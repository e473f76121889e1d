package io.memoryledger.lab.bench;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Write;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.lab.bench.Row.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import me.tongfei.progressbar.ProgressBar;

/** The time from starting a process to its first answered recall. */
final class StartRows {
    private StartRows() {}

    /** Both with the default embedder, as a user starts them. */
    static List<Row> launcher(BenchSetup setup, Path launcher, Path jar) {
        List<String> plain =
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-jar", jar.toString());
        Path first = setup.folder("launcher");
        Path second = setup.folder("plain");
        List<Measurement> starts = race(
                setup,
                List.of(
                        () -> ServerUnderTest.start(List.of(launcher.toString()), first, "--embeddings", "local"),
                        () -> ServerUnderTest.start(plain, second, "--embeddings", "local")));
        return List.of(Row.ratio(
                "Start of an empty ledger through ./ledger",
                starts.get(0),
                "plain java -jar",
                starts.get(1),
                Target.atMost(0.6)));
    }

    /** Each tenant has a memory, and so an index. The recall is of the first one. */
    static List<Row> manyTenants(BenchSetup setup) {
        int many = setup.scaled(5_000);
        int few = Math.min(many, 10);
        List<Measurement> starts = race(
                setup,
                Stream.of(many, few)
                        .map(tenants -> setup.kept(tenants + "-tenants", data -> fill(setup, data, tenants)))
                        .<Supplier<ServerUnderTest>>map(data -> () -> ServerUnderTest.start(data))
                        .toList());
        return List.of(Row.ratio(
                "Start to first recall with " + BenchSetup.count(many) + " tenants",
                starts.get(0),
                few + " tenants",
                starts.get(1),
                Target.atMost(1.2)));
    }

    private static void fill(BenchSetup setup, Path data, int tenants) {
        try (LedgerNode node = LedgerNode.open(NodeSettings.in(data));
                ProgressBar bar = setup.bar("Creating tenants", tenants)) {
            for (int number = 0; number < tenants; number++) {
                Ledger ledger = node.as(
                        number == 0
                                ? node.keys().read("admin.key").orElseThrow()
                                : node.dispatch(Caller.OPERATOR, new CreateTenant("tenant-" + number))
                                        .reply()
                                        .key());
                String session = ledger.call(OpenSession.of(Corpus.subject(0))).id();
                ledger.call(
                        new WriteMemory(session, Write.note(setup.sentences().next())));
                ledger.call(Recall.of(session, null));
                bar.step();
            }
        }
    }

    static List<Measurement> race(BenchSetup setup, List<Supplier<ServerUnderTest>> starts) {
        List<ServerUnderTest> running = new ArrayList<>();
        try {
            return setup.race(
                    "Starts",
                    3,
                    starts.stream()
                            .<Supplier<Runnable>>map(start -> () -> {
                                stopAll(running);
                                return () -> {
                                    ServerUnderTest server = start.get();
                                    running.add(server);
                                    server.call(Recall.of(
                                            server.session(Corpus.subject(0)),
                                            setup.sentences().next()));
                                };
                            })
                            .toList());
        } finally {
            stopAll(running);
        }
    }

    private static void stopAll(List<ServerUnderTest> running) {
        running.forEach(ServerUnderTest::close);
        running.clear();
    }
}
