package io.memoryledger.server.bench;

import io.memoryledger.api.Limit;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.command.Extract;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Write;
import io.memoryledger.server.bench.Row.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.Supplier;

/** Whether a tenant ten times the size costs any more to use, and whether it fits the heap. */
record ScaleRows(Rig rig) {
    private static final Target FLAT = Target.atMost(1.5);

    private record Sized(Served server, Corpus corpus) {
        String anySubject() {
            return Corpus.subject(ThreadLocalRandom.current().nextInt(corpus.subjects()));
        }
    }

    List<Row> all() {
        Corpus large = new Corpus(rig.scaled(1_000_000), rig.scaled(1_000));
        Corpus small = new Corpus(rig.scaled(100_000), rig.scaled(100));
        Path largeData = large.build(rig, "off");
        Path smallData = small.build(rig, "off");
        List<Row> rows = new ArrayList<>();
        try (Served largeServer = Served.start(largeData);
                Served smallServer = Served.start(smallData)) {
            List<Sized> both = List.of(new Sized(largeServer, large), new Sized(smallServer, small));
            rows.add(compare("Recall", 1_500, both, tenant -> tenant.server()
                    .recall(tenant.anySubject(), rig.sentences().next())));
            rows.add(compare("Write", 1_000, both, tenant -> tenant.server()
                    .write(tenant.anySubject(), rig.sentences().notes(1).get(0))));
            rows.add(compare("Gate decision", 500, both, ScaleRows::gateDecision));
            rows.add(compare("Quarantine of 1,000", 20, both, this::quarantine));
            double heap = largeServer.liveHeapMegabytes();
            rows.add(Row.of(
                    "Live heap with " + Rig.count(large.memories()) + ", in -Xmx1g",
                    Figure.of(heap, "MB"),
                    "with " + Rig.count(small.memories()),
                    Figure.of(smallServer.liveHeapMegabytes(), "MB"),
                    heap,
                    new Target(false, Served.HEAP_MEGABYTES, " MB")));
        }
        Path empty = rig.folder("empty");
        List<Figure> starts = StartRows.race(rig, List.of(() -> Served.start(largeData), () -> Served.start(empty)));
        rows.add(Row.ratio(
                "Start to first recall with " + Rig.count(large.memories()),
                starts.get(0),
                "an empty ledger",
                starts.get(1),
                Target.atMost(2)));
        return rows;
    }

    private Row compare(String measure, int rounds, List<Sized> both, Function<Sized, Runnable> work) {
        List<Figure> times = rig.race(
                measure,
                rounds,
                both.stream()
                        .<Supplier<Runnable>>map(tenant -> () -> work.apply(tenant))
                        .toList());
        return Row.ratio(
                measure + " in a tenant of " + Rig.count(both.get(0).corpus().memories()),
                times.get(0),
                "one of " + Rig.count(both.get(1).corpus().memories()),
                times.get(1),
                FLAT);
    }

    private static Runnable gateDecision(Sized tenant) {
        String session = tenant.server().session(tenant.anySubject());
        tenant.server().call(Recall.of(session, null));
        return () -> tenant.server().call(AskGate.of(session, null, "draft_reply", Map.of("locale", "es")));
    }

    private Runnable quarantine(Sized tenant) {
        List<Write> notes = rig.sentences().notes(Limit.BATCH.byDefault());
        String source = tenant.server()
                .call(RegisterSource.of("ticket-" + UUID.randomUUID(), "Marker " + UUID.randomUUID()))
                .id();
        tenant.server().call(new Extract("quarantined", source, notes));
        return () -> {
            int changed = tenant.server()
                    .call(new OpenIncident(Roots.of(Items.ofSources(source)), "measurement", false))
                    .changed();
            if (changed != notes.size()) {
                throw new IllegalStateException("expected to quarantine " + notes.size() + " memories, not " + changed);
            }
        };
    }
}
