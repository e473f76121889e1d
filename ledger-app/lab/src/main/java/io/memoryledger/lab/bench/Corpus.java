package io.memoryledger.lab.bench;

import static java.util.Objects.requireNonNull;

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
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.decision.Environment;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.decision.SearchRequest;
import io.memoryledger.core.decision.SearchResults;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.Maintenance;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.store.Append;
import io.memoryledger.engine.store.AxonCommands;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.Head;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.store.TenantTable;
import io.memoryledger.engine.store.Transaction;
import io.memoryledger.lab.realmem.Indexing;
import io.memoryledger.server.storage.EmbeddingOptions;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import me.tongfei.progressbar.ProgressBar;

/**
 * A ledger written in short sessions: each reads five sources, recalls ten memories and writes five notes. Every command
 * goes through the rules, but many share a commit, and a recall is given the subject's newest memories without a search.
 */
record Corpus(int memories, int subjects) {
    static final int NOTES_PER_SESSION = 5;
    private static final String TENANT = "default";

    private static final int SESSIONS_PER_COMMIT = 200;
    private static final int RECALLED = 10;
    private static final Policy POLICY = Policy.parse("""
            {"actions": {"draft_reply": {"approval": "if_unverified"}}}""");

    static String subject(int number) {
        return "subject-" + number;
    }

    /** The data folder, built now unless an earlier run left it whole. */
    Path build(BenchSetup setup, String embeddings) {
        return setup.kept(String.join("-", "" + memories, "" + subjects, embeddings), data -> {
            NodeSettings settings = NodeSettings.in(data).withEmbeddings(EmbeddingOptions.parse(embeddings, null));
            fill(setup, settings, setPolicy(settings));
            index(setup, settings);
        });
    }

    /** Returns the id of the key that did it. */
    private static String setPolicy(NodeSettings settings) {
        try (LedgerNode node = LedgerNode.open(settings)) {
            String secret = node.keys().read("admin.key").orElseThrow();
            node.as(secret).call(new SetPolicy(POLICY));
            return node.authenticate(secret).actor();
        }
    }

    /** Writes to the store of the stopped ledger, as a restore does. */
    private void fill(BenchSetup setup, NodeSettings settings, String key) {
        Writer writer = new Writer(key, setup.sentences(), new Random(memories), new HashMap<>());
        int sessions = Math.max(1, memories / NOTES_PER_SESSION);
        try (Database database = Database.open(settings.database());
                AxonCommands commands = new AxonCommands();
                ProgressBar bar = setup.bar("Writing " + BenchSetup.count(memories), sessions)) {
            TenantRow tenant = new TenantTable(database.sql()).reserve(TENANT);
            Hasher hasher =
                    ServerSecret.of(database, new KeyFolder(settings.keys())).hasher(TENANT);
            TenantState state = new TenantState();
            AtomicReference<Head> head = new AtomicReference<>(Head.EMPTY);
            database.events(tenant).replay(Head.EMPTY, event -> {
                state.evolve(event.recorded());
                head.updateAndGet(before -> before.after(event));
            });
            Random ids = new SecureRandom();
            for (int first = 0; first < sessions; first += SESSIONS_PER_COMMIT) {
                int end = Math.min(sessions, first + SESSIONS_PER_COMMIT);
                try (Transaction transaction = database.begin()) {
                    Append append = new Append(transaction, tenant, state, requireNonNull(head.get()));
                    var environment =
                            new Environment(settings.clock(), ids, hasher, settings.limits(), append.contents());
                    for (int number = first; number < end; number++) {
                        writer.session(
                                one -> commands.submit(append, List.of(one), environment)
                                        .get(0),
                                number,
                                subject(number % subjects),
                                hasher);
                    }
                    append.finish();
                    transaction.commit();
                    head.set(append.head());
                }
                bar.stepTo(end);
            }
        }
    }

    private static void index(BenchSetup setup, NodeSettings settings) {
        try (ProgressBar bar = setup.bar("Indexing", 0)) {
            Maintenance.rebuild(
                    settings, (events, ofEvents) -> bar.maxHint(ofEvents).stepTo(events));
        }
        try (LedgerNode node = LedgerNode.open(settings)) {
            Indexing.awaitDone(node, TENANT);
        }
    }

    private record Writer(String key, TextGenerator sentences, Random random, Map<String, List<String>> newest) {
        void session(Function<Submission<?>, Result<?>> decide, int number, String subject, Hasher hasher) {
            Ledger ledger = new Ledger() {
                @Override
                @SuppressWarnings("unchecked") // A result is of its submission's type.
                public <R> R call(Call<R> call) {
                    SearchResults found = call instanceof Recall recall
                            ? new SearchResults(
                                    Map.of(
                                            SearchRequest.of(hasher.pseudonymOf(subject), recall),
                                            newest.getOrDefault(subject, List.of())),
                                    IntSet.of(),
                                    0)
                            : SearchResults.NONE;
                    return (R) decide.apply(new Submission<>(key, call, found))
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
