package io.memoryledger.lab.bench;

import io.memoryledger.api.Limit;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.command.Extract;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Write;
import io.memoryledger.lab.bench.Row.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.Supplier;

/** Whether a tenant ten times the size costs any more to use, and whether it fits the heap. */
record ScaleRows(BenchSetup setup) {
    private static final Target FLAT = Target.atMost(1.5);

    private record Sized(ServerUnderTest server, Corpus corpus) {
        String anySubject() {
            return Corpus.subject(ThreadLocalRandom.current().nextInt(corpus.subjects()));
        }
    }

    List<Row> all() {
        Corpus large = new Corpus(setup.scaled(1_000_000), setup.scaled(1_000));
        Corpus small = new Corpus(setup.scaled(100_000), setup.scaled(100));
        Path largeData = large.build(setup, "off");
        Path smallData = small.build(setup, "off");
        List<Row> rows = new ArrayList<>();
        try (ServerUnderTest largeServer = ServerUnderTest.start(largeData);
                ServerUnderTest smallServer = ServerUnderTest.start(smallData)) {
            List<Sized> both = List.of(new Sized(largeServer, large), new Sized(smallServer, small));
            rows.add(compare("Recall", 1_500, both, tenant -> tenant.server()
                    .recall(tenant.anySubject(), setup.sentences().next())));
            rows.add(compare("Write", 1_000, both, tenant -> tenant.server()
                    .write(tenant.anySubject(), setup.sentences().notes(1).get(0))));
            rows.add(compare("Gate decision", 500, both, ScaleRows::gateDecision));
            rows.add(compare("Quarantine of 1,000", 20, both, tenant -> quarantine(setup, tenant.server())));
            double heap = largeServer.liveHeapMegabytes();
            rows.add(Row.of(
                    "Live heap with " + BenchSetup.count(large.memories()) + ", in -Xmx1g",
                    Measurement.of(heap, "MB"),
                    "with " + BenchSetup.count(small.memories()),
                    Measurement.of(smallServer.liveHeapMegabytes(), "MB"),
                    heap,
                    new Target(false, ServerUnderTest.HEAP_MEGABYTES, " MB")));
        }
        Path empty = setup.folder("empty");
        List<Measurement> starts = StartRows.race(
                setup, List.of(() -> ServerUnderTest.start(largeData), () -> ServerUnderTest.start(empty)));
        rows.add(Row.ratio(
                "Start to first recall with " + BenchSetup.count(large.memories()),
                starts.get(0),
                "an empty ledger",
                starts.get(1),
                Target.atMost(2)));
        return rows;
    }

    private Row compare(String measure, int rounds, List<Sized> both, Function<Sized, Runnable> work) {
        List<Measurement> times = setup.race(
                measure,
                rounds,
                both.stream()
                        .<Supplier<Runnable>>map(tenant -> () -> work.apply(tenant))
                        .toList());
        return Row.ratio(
                measure + " in a tenant of "
                        + BenchSetup.count(both.get(0).corpus().memories()),
                times.get(0),
                "one of " + BenchSetup.count(both.get(1).corpus().memories()),
                times.get(1),
                FLAT);
    }

    private static Runnable gateDecision(Sized tenant) {
        String session = tenant.server().session(tenant.anySubject());
        tenant.server().call(Recall.of(session, null));
        return () -> tenant.server().call(AskGate.of(session, null, "draft_reply", Map.of("locale", "es")));
    }

    static Runnable quarantine(BenchSetup setup, ServerUnderTest server) {
        server.withdrawIncidents();
        List<Write> notes = setup.sentences().notes(Limit.BATCH.byDefault());
        String source = server.call(RegisterSource.of("ticket-" + UUID.randomUUID(), "Marker " + UUID.randomUUID()))
                .id();
        server.call(new Extract("quarantined", source, notes));
        return () -> {
            int changed = server.call(new OpenIncident(Roots.of(Items.ofSources(source)), "measurement", false))
                    .changed();
            if (changed != notes.size()) {
                throw new IllegalStateException("expected to quarantine " + notes.size() + " memories, not " + changed);
            }
        };
    }
}
