package io.memoryledger.server.bench;

import io.memoryledger.api.command.Recall;
import io.memoryledger.server.bench.Row.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The time from starting a process to its first answered recall. */
final class StartRows {
    private StartRows() {}

    /** Both with the default embedder, as a user starts them. */
    static List<Row> launcher(Rig rig, Path launcher, Path jar) {
        List<String> plain =
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-jar", jar.toString());
        Path first = rig.folder("launcher");
        Path second = rig.folder("plain");
        List<Figure> starts = race(
                rig,
                List.of(
                        () -> Served.start(List.of(launcher.toString()), first, "--embeddings", "local"),
                        () -> Served.start(plain, second, "--embeddings", "local")));
        return List.of(Row.ratio(
                "Start of an empty ledger through ./ledger",
                starts.get(0),
                "plain java -jar",
                starts.get(1),
                Target.atMost(0.6)));
    }

    static List<Figure> race(Rig rig, List<Supplier<Served>> starts) {
        List<Served> running = new ArrayList<>();
        try {
            return rig.race(
                    "Starts",
                    3,
                    starts.stream()
                            .<Supplier<Runnable>>map(start -> () -> {
                                stopAll(running);
                                return () -> {
                                    Served server = start.get();
                                    running.add(server);
                                    server.call(Recall.of(
                                            server.session(Corpus.subject(0)),
                                            rig.sentences().next()));
                                };
                            })
                            .toList());
        } finally {
            stopAll(running);
        }
    }

    private static void stopAll(List<Served> running) {
        running.forEach(Served::close);
        running.clear();
    }
}
