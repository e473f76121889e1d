package io.memoryledger.server.bench;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.Limit;
import io.memoryledger.api.query.ListMemories;
import io.memoryledger.projections.recall.Embedder;
import io.memoryledger.server.bench.Row.Target;
import io.memoryledger.server.bench.replay.Replays;
import io.memoryledger.server.node.LedgerNode;
import io.memoryledger.server.node.NodeSettings;
import io.memoryledger.server.realmem.Persona;
import io.memoryledger.server.realmem.Replay;
import io.memoryledger.server.recall.EmbeddingSettings;
import io.memoryledger.server.recall.RecallIndexes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How well and how fast one subject's memories are recalled. */
record RecallRows(Rig rig) {
    private static final String SUBJECT = Corpus.subject(0);

    List<Row> quality(List<Persona> personas) {
        double hybrid = recallAtTen(personas, "local");
        return List.of(Row.of(
                "Recall@10 on RealMem",
                Figure.of(hybrid, ""),
                "embeddings off",
                Figure.of(recallAtTen(personas, "off"), ""),
                hybrid,
                new Target(true, 0.53, "")));
    }

    List<Row> hybrid() {
        Corpus corpus = new Corpus(rig.scaled(10_000), 1);
        Embedder embedder = EmbeddingSettings.bundled();
        try (Served server = Served.start(corpus.build(rig, "local"), "--embeddings", "local");
                BareDatabase bare = new BareDatabase(NodeSettings.in(rig.folder("bare")))) {
            List<Figure> times = rig.race(
                    "Hybrid recall",
                    1_500,
                    List.of(() -> server.recall(SUBJECT, rig.sentences().next()), () -> {
                        String query = rig.sentences().next();
                        return () -> bare.commitOneRow(
                                query + embedder.embed(List.of(query)).size());
                    }));
            return List.of(Row.ratio(
                    "Hybrid recall among " + Rig.count(corpus.memories()),
                    times.get(0),
                    "embedding the query, and one commit",
                    times.get(1),
                    Target.atMost(2.5)));
        }
    }

    List<Row> againstReference(Path program) {
        Corpus corpus = new Corpus(rig.scaled(100_000), 1);
        List<Figure> ours;
        List<String> texts = new ArrayList<>();
        try (Served server = Served.start(corpus.build(rig, "off"))) {
            String cursor = null;
            do {
                ListMemories.MemoryPage page =
                        server.call(new ListMemories(SUBJECT, null, null, Limit.PAGE.byDefault(), cursor));
                page.memories().forEach(memory -> texts.add(requireNonNull(memory.text())));
                cursor = page.next();
            } while (cursor != null);
            ours = rig.race(
                    "One subject",
                    1_500,
                    List.of(
                            () -> server.write(SUBJECT, rig.sentences().notes(1).get(0)),
                            () -> server.recall(SUBJECT, rig.sentences().next())));
        }
        try (ReferenceServer reference = new ReferenceServer(program, rig.folder("reference"), texts)) {
            List<Figure> theirs = rig.race(
                    "Reference server",
                    14,
                    List.of(
                            () -> () -> reference.write(rig.sentences().next()),
                            () -> () -> reference.search(rig.sentences().next())));
            String among = " with " + Rig.count(corpus.memories()) + " of one subject";
            return List.of(
                    faster("One write" + among, ours.get(0), theirs.get(0), 100),
                    faster("One recall" + among, ours.get(1), theirs.get(1), 30));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Row faster(String measure, Figure ours, Figure theirs, int times) {
        return Row.of(
                measure,
                ours,
                "the MCP reference server",
                theirs,
                theirs.value() / ours.value(),
                new Target(true, times, "x faster"));
    }

    private double recallAtTen(List<Persona> personas, String embeddings) {
        List<Persona> played = personas.stream()
                .map(persona -> persona.first(rig.scaled(persona.conversations().size())))
                .toList();
        try (LedgerNode node =
                LedgerNode.open(NodeSettings.in(rig.folder("realmem")).withEmbeddings(embeddings))) {
            Ledger ledger = node.as(node.keys().read("admin.key").orElseThrow());
            Runnable awaitBacklog = () -> node.extension(RecallIndexes.class).awaitBacklog(node.tenant("default"));
            Map<String, Replay> replays = Replays.play(
                    played,
                    subject -> new Replay(ledger, subject, Replay.Remember.NOTES, awaitBacklog),
                    "RealMem, " + embeddings,
                    rig.progress());
            return Replays.recallAtTen(replays.values());
        }
    }
}
