package io.memoryledger.server.bench;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.CloseSession;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.Decider;
import io.memoryledger.core.decision.Evidence;
import io.memoryledger.core.decision.SearchRequest;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.server.node.LedgerNode;
import io.memoryledger.server.node.NodeSettings;
import io.memoryledger.server.node.Tenant;
import io.memoryledger.server.recall.RecallIndexes;
import io.memoryledger.server.store.Append;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import me.tongfei.progressbar.ProgressBar;
import org.springframework.util.FileSystemUtils;

/**
 * A ledger written in short sessions: each reads five sources, recalls ten memories and writes five notes. Every command
 * goes through the rules, but many share a commit, and a recall is given the subject's newest memories without a search.
 */
record Corpus(int memories, int subjects) {
    static final int NOTES_PER_SESSION = 5;

    private static final int SESSIONS_PER_COMMIT = 200;
    private static final int RECALLED = 10;
    private static final Policy POLICY = Policy.parse("""
            {"actions": {"draft_reply": {"approval": "if_unverified"}}}""");

    static String subject(int number) {
        return "subject-" + number;
    }

    /** The data folder, built now unless an earlier run left it whole. */
    Path build(Rig rig, String embeddings) {
        Path data = rig.corpora()
                .resolve(String.join("-", rig.sentences().origin(), "" + memories, "" + subjects, embeddings));
        Path whole = data.resolve("built");
        try {
            if (!Files.exists(whole)) {
                FileSystemUtils.deleteRecursively(data);
                try (LedgerNode node = LedgerNode.open(NodeSettings.in(data).withEmbeddings(embeddings))) {
                    fill(rig, node);
                }
                Files.createFile(whole);
            }
            return data;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void fill(Rig rig, LedgerNode node) {
        String secret = node.keys().read("admin.key").orElseThrow();
        node.as(secret).call(new SetPolicy(POLICY));
        Tenant tenant = node.tenant("default");
        Writer writer =
                new Writer(node.authenticate(secret).actor(), rig.sentences(), new Random(memories), new HashMap<>());
        int sessions = Math.max(1, memories / NOTES_PER_SESSION);
        try (ProgressBar bar = rig.bar("Writing " + Rig.count(memories), sessions)) {
            for (int first = 0; first < sessions; first += SESSIONS_PER_COMMIT) {
                IntStream numbers = IntStream.range(first, Math.min(sessions, first + SESSIONS_PER_COMMIT));
                tenant.amend(append -> numbers.forEach(number ->
                        writer.session(tenant.deciderFor(append), append, number, subject(number % subjects))));
                bar.stepTo(Math.min(sessions, first + SESSIONS_PER_COMMIT));
            }
        }
        try (ProgressBar bar = rig.bar("Indexing", tenant.size())) {
            node.extension(RecallIndexes.class).rebuild(tenant, bar::stepTo);
            node.extension(RecallIndexes.class).awaitBacklog(tenant);
        }
    }

    private record Writer(String key, Sentences sentences, Random random, Map<String, List<String>> newest) {
        void session(Decider decider, Append append, int number, String subject) {
            Ledger ledger = new Ledger() {
                @Override
                public <R> R call(Call<R> call) {
                    Evidence evidence = call instanceof Recall recall
                            ? new Evidence(
                                    Map.of(SearchRequest.of(subject, recall), newest.getOrDefault(subject, List.of())),
                                    IntSet.of(),
                                    0)
                            : Evidence.NONE;
                    return decider.decide(new Submission<>(key, call, evidence), append::add)
                            .orThrow()
                            .reply();
                }
            };
            String session = ledger.call(OpenSession.of(subject)).id();
            List<Write> notes = new ArrayList<>();
            for (int turn = 0; turn < NOTES_PER_SESSION; turn++) {
                String source = ledger.call(RegisterSource.of("turn-" + number + "-" + turn, sentences.next(random))
                                .about(subject)
                                .via("user"))
                        .id();
                ledger.call(new ReadSource(session, source));
                notes.add(Write.note(sentences.next(random)).from(source));
            }
            ledger.call(Recall.of(session, sentences.next(random)));
            Stream<String> written = ledger.call(new WriteMemories(session, notes)).memories().stream()
                    .map(Memory::id);
            newest.put(
                    subject,
                    Stream.concat(written, newest.getOrDefault(subject, List.of()).stream())
                            .limit(RECALLED)
                            .toList());
            ledger.call(new CloseSession(session));
        }
    }
}
