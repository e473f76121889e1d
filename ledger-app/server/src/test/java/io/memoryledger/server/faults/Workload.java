package io.memoryledger.server.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.Command;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.model.Id;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Write;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Clients that write, recall and quarantine in one tenant at once, until they are stopped or reach their bound. The
 * seed fixes each client's choices; how they interleave is up to the machine.
 */
final class Workload implements AutoCloseable {
    static final String QUERY = "invoice";
    static final List<String> SUBJECTS = List.of("ana", "ben", "cho");

    private static final int CLIENTS = 8;
    private static final int MOST_COMMANDS = 2_000;

    private final SentCommands sent;
    private final List<Function<String, Ledger>> nodes;
    private final ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    private final List<CompletableFuture<Void>> clients = new ArrayList<>();
    private final List<String> sources = new CopyOnWriteArrayList<>();
    private final Set<Items> roots = ConcurrentHashMap.newKeySet();
    private final AtomicInteger names = new AtomicInteger();
    private volatile boolean stopping;

    /** Starts at once. Each command goes through any of the nodes. */
    Workload(SentCommands sent, List<Function<String, Ledger>> nodes, long seed) {
        this.sent = sent;
        this.nodes = nodes;
        new Random(seed)
                .longs(CLIENTS)
                .forEach(own -> clients.add(CompletableFuture.runAsync(() -> work(new Random(own)), threads)));
    }

    static SentCommands run(IssuedKey tenant, List<Function<String, Ledger>> nodes, long seed, int commands) {
        SentCommands sent = new SentCommands(tenant);
        try (Workload workload = new Workload(sent, nodes, seed)) {
            workload.awaitAnswers(commands);
        }
        return sent;
    }

    /** Waits until this many more commands have been answered. */
    void awaitAnswers(int more) {
        int goal = sent.sent().size() + more;
        awaitThat(() -> sent.sent().size() >= goal);
    }

    /** Waits until some client has been told that the ledger is unavailable. */
    void awaitFailure() {
        int before = sent.unavailable();
        awaitThat(() -> sent.unavailable() > before);
    }

    private void awaitThat(Supplier<Boolean> condition) {
        await().dontCatchUncaughtExceptions()
                .pollInterval(Duration.ofMillis(5))
                .atMost(SentCommands.TIMEOUT)
                .until(() -> {
                    clients.stream()
                            .filter(CompletableFuture::isCompletedExceptionally)
                            .forEach(CompletableFuture::join);
                    assertThat(clients)
                            .as("the clients, which stop at their bound")
                            .anyMatch(client -> !client.isDone());
                    return condition.get();
                });
    }

    private void work(Random random) {
        String last = null;
        String subject = SUBJECTS.get(random.nextInt(SUBJECTS.size()));
        while (!stopping && sent.sent().size() < MOST_COMMANDS) {
            String name = "run-" + names.incrementAndGet();
            List<String> continues = last != null && random.nextInt(4) == 0 ? List.of(last) : List.of();
            last = send(random, new OpenSession(subject, List.of(name), continues))
                    .map(Id::id)
                    .orElse(null);
            if (last != null) {
                converse(random, last, name);
            }
        }
    }

    private void converse(Random random, String session, String name) {
        if (sources.isEmpty() || random.nextBoolean()) {
            send(random, RegisterSource.of(name, "A ticket, " + name)).ifPresent(source -> sources.add(source.id()));
        }
        String source = sources.get(Math.max(0, sources.size() - 1 - random.nextInt(4)));
        boolean read = send(random, new ReadSource(session, source)).isPresent();
        List<Memory> recalled = send(random, Recall.of(session, QUERY).atMost(2))
                .map(Recall.Recalled::memories)
                .orElse(List.of());
        List<Write> writes = new ArrayList<>();
        for (int i = random.nextInt(3); i >= 0; i--) {
            Write note = Write.note(QUERY + " " + name + " part " + i);
            note = read && random.nextBoolean() ? note.from(source) : note;
            writes.add(
                    !recalled.isEmpty() && random.nextBoolean()
                            ? note.derivedFrom(recalled.get(0).id())
                            : note);
        }
        send(random, new WriteMemories(session, writes));
        if (random.nextInt(6) == 0) {
            respond(
                    random,
                    recalled.isEmpty() || random.nextBoolean()
                            ? Items.ofSources(source)
                            : Items.ofMemories(recalled.get(0).id()));
        }
    }

    /** Nothing is ever cleared or withdrawn, so a refusal that leaves no event would still be one at the end. */
    private void respond(Random random, Items poison) {
        if (roots.add(poison)) {
            Incident incident = send(random, new OpenIncident(Roots.of(poison), "poison", false))
                    .orElseThrow();
            incident.frontier().memories().stream()
                    .findFirst()
                    .ifPresent(suspect -> send(
                            random,
                            new GiveVerdicts(incident.id(), Items.NONE, Items.ofMemories(suspect), Items.NONE)));
        }
    }

    private <R> Optional<R> send(Random random, Command<R> command) {
        return sent.send(nodes.get(random.nextInt(nodes.size())), command);
    }

    /** Lets each client finish its conversation, and fails if one did. */
    @Override
    public void close() {
        stopping = true;
        try {
            clients.forEach(CompletableFuture::join);
        } finally {
            threads.shutdownNow();
        }
    }
}
