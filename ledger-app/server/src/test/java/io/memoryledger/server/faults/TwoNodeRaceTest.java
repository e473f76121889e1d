package io.memoryledger.server.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memories;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.GetMemory;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.node.TestNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two nodes on one PostgreSQL database. {@code faults.races} says how many races they run. */
class TwoNodeRaceTest {
    private static final int RACES = RunCounts.count("races", 30);
    private static final int RACES_IN_A_TENANT = 10;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Random random = new Random(RunCounts.SEED);
    private final Map<String, Integer> outcomes = new TreeMap<>();
    private TestNode first;
    private TestNode second;

    @BeforeEach
    void start(@TempDir Path folder) {
        first = new TestNode(TestDatabase.POSTGRESQL.settings(folder.resolve("first")));
        second = new TestNode(TestDatabase.besides(first.settings(), folder.resolve("second")));
    }

    @AfterEach
    void stop() {
        threads.shutdownNow();
        Stream.of(second, first).filter(Objects::nonNull).forEach(TestNode::close);
    }

    @Test
    void aWorkloadSpreadOverBothNodesAgreesWithTheModel() {
        SentCommands sent = Workload.run(first.newTenant(), List.of(first::as, second::as), RunCounts.SEED, 400);

        HistoryCheck.check(sent, second::as);
    }

    @Test
    void nothingWithheldIsReturnedAfterTheAcknowledgementAndNoChildStaysActive() {
        for (int done = 0; done < RACES; done += RACES_IN_A_TENANT) {
            SentCommands sent = new SentCommands(first.newTenant());
            for (int race = done; race < Math.min(RACES, done + RACES_IN_A_TENANT); race++) {
                race(sent, "race-" + race, race % 2 == 0 ? List.of(first, second) : List.of(second, first));
            }
            HistoryCheck.check(sent, second::as);
        }

        RunCounts.report(RACES + " races: " + outcomes);
        assertThat(outcomes)
                .as("each side won some")
                .containsKeys("child quarantined", "child refused", "recalled before", "not recalled");
    }

    private void race(SentCommands sent, String subject, List<TestNode> nodes) {
        Function<String, Ledger> responder = nodes.get(0)::as;
        Function<String, Ledger> other = nodes.get(1)::as;
        Function<String, String> open =
                name -> sent.accepted(other, new OpenSession(subject, List.of(subject + name), List.of()))
                        .id();
        String parent = sent.accepted(
                        responder,
                        new WriteMemories(open.apply("parent"), List.of(Write.note("invoice poison " + subject))))
                .memories()
                .get(0)
                .id();
        List<Supplier<CompletableFuture<Optional<Memories>>>> derivations = new ArrayList<>();
        List<Supplier<CompletableFuture<List<Memory>>>> recalls = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            Function<String, Ledger> connect = nodes.get(i)::as;
            String writer = open.apply("writer " + i);
            String reader = open.apply("reader " + i);
            assertThat(recall(sent, connect, writer)).extracting(Memory::id).containsExactly(parent);
            derivations.add(() -> soon(() -> sent.send(
                    connect,
                    new WriteMemories(
                            writer, List.of(Write.note("invoice summary").derivedFrom(parent))))));
            recalls.add(() -> soon(() -> recall(sent, connect, reader)));
        }
        String late = open.apply("late");

        var children = derivations.stream().map(Supplier::get).toList();
        var recalled = recalls.stream().map(Supplier::get).toList();
        soon(() -> sent.accepted(responder, new OpenIncident(Roots.of(Items.ofMemories(parent)), "poison", false)))
                .join();

        assertThat(recall(sent, other, late))
                .as("the other node's recall after the acknowledgement")
                .isEmpty();
        recalled.forEach(memories -> count(memories.join().isEmpty() ? "not recalled" : "recalled before"));
        for (var child : children) {
            count(child.join().isPresent() ? "child quarantined" : "child refused");
            child.join().ifPresent(written -> assertThat(other.apply(
                                    sent.tenant().key())
                            .call(new GetMemory(written.memories().get(0).id(), null))
                            .status())
                    .isEqualTo(Status.QUARANTINED));
        }
    }

    private static List<Memory> recall(SentCommands sent, Function<String, Ledger> connect, String session) {
        return sent.accepted(connect, Recall.of(session, Workload.QUERY)).memories();
    }

    /** Each runner starts up to a few commits late, so that every order comes about. */
    private <T> CompletableFuture<T> soon(Supplier<T> runner) {
        int handicap = random.nextInt(10_000_000);
        return CompletableFuture.supplyAsync(
                () -> {
                    LockSupport.parkNanos(handicap);
                    return runner.get();
                },
                threads);
    }

    private void count(String outcome) {
        outcomes.merge(outcome, 1, Integer::sum);
    }
}
