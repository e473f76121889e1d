package io.memoryledger.lab.bench;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.Limit;
import io.memoryledger.api.query.ListMemories;
import io.memoryledger.embeddings.BundledEmbedder;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.lab.bench.Row.Target;
import io.memoryledger.lab.realmem.Indexing;
import io.memoryledger.lab.realmem.Persona;
import io.memoryledger.lab.realmem.Replay;
import io.memoryledger.lab.replay.Replays;
import io.memoryledger.projections.recall.Embedder;
import io.memoryledger.server.storage.EmbeddingOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import me.tongfei.progressbar.ProgressBar;

/** How well and how fast one subject's memories are recalled. */
record RecallRows(BenchSetup setup) {
    private static final String REFERENCE = "the MCP reference server";
    private static final String SUBJECT = Corpus.subject(0);

    List<Row> quality(List<Persona> personas) {
        double hybrid = recallAtTen(personas, "local");
        return List.of(Row.of(
                "Recall@10 on RealMem",
                Measurement.of(hybrid, ""),
                "embeddings off",
                Measurement.of(recallAtTen(personas, "off"), ""),
                hybrid,
                new Target(true, 0.60, "")));
    }

    List<Row> hybrid() {
        Corpus corpus = new Corpus(setup.scaled(10_000), 1);
        Embedder embedder = new BundledEmbedder();
        try (ServerUnderTest server = ServerUnderTest.start(corpus.build(setup, "local"), "--embeddings", "local");
                BareDatabase bare = new BareDatabase(NodeSettings.in(setup.folder("bare")))) {
            List<Measurement> times = setup.race(
                    "Hybrid recall",
                    1_500,
                    List.of(() -> server.recall(SUBJECT, setup.sentences().next()), () -> {
                        String query = setup.sentences().next();
                        return () -> bare.commitOneRow(
                                query + embedder.embed(List.of(query)).size());
                    }));
            return List.of(Row.ratio(
                    "Hybrid recall among " + BenchSetup.count(corpus.memories()),
                    times.get(0),
                    "embedding the query, and one commit",
                    times.get(1),
                    Target.atMost(2.5)));
        }
    }

    List<Row> againstReference(Path program) {
        Corpus corpus = new Corpus(setup.scaled(100_000), 1);
        List<Measurement> ours;
        List<String> texts;
        try (ServerUnderTest server = ServerUnderTest.start(corpus.build(setup, "off"))) {
            texts = textsOf(server);
            ours = setup.race(
                    "One subject",
                    1_500,
                    List.of(
                            () -> server.write(
                                    SUBJECT, setup.sentences().notes(1).get(0)),
                            () -> server.recall(SUBJECT, setup.sentences().next())));
        }
        try (ReferenceServer reference = new ReferenceServer(program, setup.folder("reference"), texts)) {
            List<Measurement> theirs = setup.race(
                    "Reference server",
                    14,
                    List.of(
                            () -> () -> reference.write(setup.sentences().next()),
                            () -> () -> reference.search(setup.sentences().next())));
            String among = " with " + BenchSetup.count(corpus.memories()) + " of one subject";
            return List.of(
                    faster("One write" + among, ours.get(0), REFERENCE, theirs.get(0), 200),
                    faster("One recall" + among, ours.get(1), REFERENCE, theirs.get(1), 60));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Row> againstMem0(Path python) {
        Corpus corpus = new Corpus(setup.scaled(10_000), 1);
        Embedder embedder = new BundledEmbedder();
        try (ServerUnderTest server = ServerUnderTest.start(corpus.build(setup, "local"), "--embeddings", "local")) {
            Path store = setup.kept(corpus.memories() + "-mem0", folder -> {
                try (Mem0Peer mem0 = new Mem0Peer(python, folder, embedder);
                        ProgressBar bar = setup.bar("Adding to mem0", corpus.memories())) {
                    for (String text : textsOf(server)) {
                        mem0.add(text);
                        bar.step();
                    }
                }
            });
            try (Mem0Peer mem0 = new Mem0Peer(python, store, embedder)) {
                if (mem0.search(textsOf(server).get(0)).isEmpty()) {
                    throw new IllegalStateException("mem0 finds nothing in " + store);
                }
                Supplier<Runnable> ours =
                        () -> server.recall(SUBJECT, setup.sentences().next());
                Supplier<Runnable> theirs =
                        () -> () -> mem0.search(setup.sentences().next());
                // As many recalls come before the timed ones as in the other rows. Python compiles nothing as it runs.
                setup.race("Warming up", 400, List.of(ours));
                List<Measurement> times = setup.race("Against mem0", 300, List.of(ours, theirs));
                return List.of(faster(
                        "Search among " + BenchSetup.count(corpus.memories()),
                        times.get(0),
                        "mem0 with the same embedder",
                        times.get(1),
                        5));
            }
        }
    }

    private static List<String> textsOf(ServerUnderTest server) {
        List<String> texts = new ArrayList<>();
        String cursor = null;
        do {
            ListMemories.MemoryPage page =
                    server.call(new ListMemories(SUBJECT, null, null, Limit.PAGE.byDefault(), cursor));
            page.memories().forEach(memory -> texts.add(requireNonNull(memory.text())));
            cursor = page.next();
        } while (cursor != null);
        return texts;
    }

    private static Row faster(String measure, Measurement ours, String peer, Measurement theirs, int times) {
        return Row.of(measure, ours, peer, theirs, theirs.value() / ours.value(), new Target(true, times, "x faster"));
    }

    private double recallAtTen(List<Persona> personas, String embeddings) {
        List<Persona> played = personas.stream()
                .map(persona ->
                        persona.first(setup.scaled(persona.conversations().size())))
                .toList();
        try (LedgerNode node = LedgerNode.open(
                NodeSettings.in(setup.folder("realmem")).withEmbeddings(EmbeddingOptions.parse(embeddings, null)))) {
            Ledger ledger = node.as(node.keys().read("admin.key").orElseThrow());
            Runnable awaitBacklog = () -> Indexing.awaitDone(node, "default");
            Map<String, Replay> replays = Replays.play(
                    played,
                    subject -> new Replay(ledger, subject, Replay.Remember.NOTES, awaitBacklog),
                    "RealMem, " + embeddings,
                    setup.progress());
            return Replays.recallAtTen(replays.values());
        }
    }
}
