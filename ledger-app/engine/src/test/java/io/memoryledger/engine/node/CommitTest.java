package io.memoryledger.engine.node;

import static io.memoryledger.engine.node.CommitHooks.meanwhile;
import static io.memoryledger.engine.node.Notes.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.RevokeKey;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.GetSource;
import io.memoryledger.api.query.ListMemories;
import io.memoryledger.core.CommandPreparer;
import io.memoryledger.core.audit.RecordAudit;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.decision.SearchResults;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.input.Limits;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.projections.triage.Triage;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.axonframework.modelling.command.ConcurrencyException;
import org.junit.jupiter.api.Test;

class CommitTest extends NodeTestBase {

    @Test
    void aFailedTransactionLeavesNoEventContentOrKey() {
        List<Integer> before = rowCounts();
        hooks.beforeCommit = () -> {
            throw new StorageException("the disk is full");
        };

        CreateKey create = new CreateKey("reader", List.of(Permission.AUDIT), null);
        assertThat(refusalOf(() -> ledger.call(create))).isEqualTo(RefusalCode.UNAVAILABLE);

        assertThat(rowCounts()).isEqualTo(before);
        assertThat(tenant().<Integer>read(view -> view.state().keys().size())).isEqualTo(1);
        hooks.reset();
        ledger.call(create);
        assertThat(rowCounts())
                .isEqualTo(before.stream().map(count -> count + 1).toList());
    }

    @Test
    void aReplyIsHeldBackUntilTheWitnessHasItsEventsAlsoOnARetry() throws IOException {
        OpenIncident open =
                new OpenIncident(Roots.of(Items.ofMemories(notes.write("Marker").id())), "A test", false);
        notes.write("Prefers tea");
        withoutTheWitness(() -> {
            assertThat(refusalOf(() -> ledger.call(open))).isEqualTo(RefusalCode.UNAVAILABLE);
            assertThat(refusalOf(() -> ledger.call(open))).isEqualTo(RefusalCode.UNAVAILABLE);
        });

        assertThat(node.node()
                        .dispatch(node.node().authenticate(key.key()), open)
                        .created())
                .isFalse();
        assertThat(notes.recalled()).containsExactly("Prefers tea");
    }

    @Test
    void aReaderNeverSeesWhatIsThenRolledBack() throws InterruptedException {
        WriteMemory write = new WriteMemory(notes.session(), Write.note("Never stored"));
        CompletableFuture<Integer> seen = new CompletableFuture<>();
        Thread reader = new Thread(
                () -> seen.complete(tenant().read(view -> view.state().memoryCount())));
        hooks.beforeCommit = () -> {
            reader.start();
            await().until(() -> seen.isDone() || reader.getState() == Thread.State.WAITING);
            throw new StorageException("the disk is full");
        };

        assertThat(refusalOf(() -> ledger.call(write))).isEqualTo(RefusalCode.UNAVAILABLE);

        assertThat(seen.join()).isZero();
    }

    @Test
    void commandsThatArriveDuringACommitShareTheNextAndOneMoreIsRefused() {
        String session = notes.session();
        Notes other = new Notes(node.as(node.newTenant().key()));
        Supplier<String> release = hooks.holdCommitOf(notes::session);
        List<CompletableFuture<Memory>> queued = IntStream.range(0, QUEUE)
                .mapToObj(i -> meanwhile(() -> ledger.call(new WriteMemory(session, Write.note("Note " + i)))))
                .toList();
        awaitWaiting(QUEUE);

        assertThat(refusalOf(notes::session)).isEqualTo(RefusalCode.RATE_LIMITED);
        assertThat(other.write("Another tenant goes on").text()).isEqualTo("Another tenant goes on");
        hooks.commits.set(0);
        assertThat(release.get()).isNotBlank();

        assertThat(queued.stream().map(CompletableFuture::join).map(Memory::text))
                .containsExactly("Note 0", "Note 1", "Note 2", "Note 3");
        assertThat(hooks.commits).hasValue(1);
    }

    @Test
    void theQueueIsAlsoBoundedInBytes() {
        Supplier<String> release = hooks.holdCommitOf(notes::session);
        var large = meanwhile(() -> ledger.call(RegisterSource.of("large", "x".repeat(QUEUE_BYTES))));
        awaitWaiting(1);

        assertThat(refusalOf(notes::session)).isEqualTo(RefusalCode.RATE_LIMITED);

        assertThat(release.get()).isNotBlank();
        assertThat(large.join().revision()).isEqualTo(1);
    }

    @Test
    void recallsThatCouldReturnMuchTextShareACommitOnlyInTwos() {
        Submission<?> most = new CommandPreparer(
                        tenant(), request -> List.of(), new Triage(tenant()), tenant().hasher(), Limits.DEFAULT)
                .prepare(key.keyId(), Recall.of(notes.session(), null).atMost(200));
        Supplier<String> release = hooks.holdCommitOf(notes::session);
        var queued = IntStream.range(0, QUEUE)
                .mapToObj(i -> meanwhile(() -> tenant().submit(most)))
                .toList();
        awaitWaiting(QUEUE);
        hooks.commits.set(0);

        assertThat(release.get()).isNotBlank();

        queued.forEach(CompletableFuture::join);
        assertThat(hooks.commits).hasValue(QUEUE / 2);
    }

    @Test
    void theTextOfARecallAReadOrAQueryCountsAgainstTheBudgetAndAWriteDoesNot() {
        String session = notes.session();
        ledger.call(RegisterSource.of("manual", "x".repeat(100_000)));
        IntStream.range(0, 2).forEach(i -> notes.write(i + "x".repeat(60_000)));
        ReplyMemoryBudget budget = new ReplyMemoryBudget(1 << 20);

        try (ReplyMemoryBudget.Claim another = budget.open()) {
            another.keeps(1 << 20);
            for (Call<?> call : List.<Call<?>>of(
                    Recall.of(session, null),
                    new ReadSource(session, "manual"),
                    new GetSource("manual", null),
                    new ListMemories(null, null, null, null, null))) {
                try (ReplyMemoryBudget.Claim unused = budget.open()) {
                    assertThatThrownBy(() -> ledger.call(call)).hasMessageContaining("busy with other large replies");
                }
            }
            try (ReplyMemoryBudget.Claim unused = budget.open()) {
                assertThat(notes.write("Prefers tea").text()).isEqualTo("Prefers tea");
            }
        }
    }

    @Test
    void aCommandThatHitsABugDoesNotFailItsBatchMates() {
        String session = notes.session();
        Submission<?> broken = new Submission<>(key.keyId(), Recall.of(session, "tea"), null);

        List<Result<?>> results = tenant().committer()
                .commitBatch(() -> List.of(write(session, "Before"), broken, write(session, "After")));

        assertThat(refusalOf(() -> results.get(1).orThrow())).isEqualTo(RefusalCode.UNAVAILABLE);
        assertThat(List.of(results.get(0), results.get(2)))
                .allMatch(result -> result.orThrow().created());
        assertThat(notes.recalled()).containsExactly("After", "Before");
    }

    @Test
    void aSequenceThatIsTakenIsAConflictAndNeverOverwritten() {
        Submission<?> open = new Submission<>(key.keyId(), OpenSession.of("ana"), SearchResults.NONE);

        assertThatThrownBy(() -> tenant().committer().commit(append -> {
                    append.transaction()
                            .sql()
                            .update(
                                    "INSERT INTO events VALUES (?, ?)",
                                    append.tenant().place(append.head().size()),
                                    new byte[1]);
                    tenant().committer().decide(append, List.of(open), Limits.DEFAULT);
                }))
                .hasCauseInstanceOf(ConcurrencyException.class);
        assertThat(tenant().size()).isEqualTo(2);
    }

    @Test
    void aRevokedOrAlteredKeyIsRefusedAtOnce() {
        IssuedKey second = ledger.call(new CreateKey("second", List.of(Permission.RECALL), null));
        assertThat(node.node().authenticate(second.key())).isEqualTo(new Caller(key.id(), second.id()));

        ledger.call(new RevokeKey(second.id()));

        assertThat(List.of(
                        second.key(),
                        key.key() + "0",
                        key.keyId(),
                        key.keyId() + ".",
                        "operator.",
                        "",
                        "\0.\0",
                        node.key("operator") + "0"))
                .allMatch(secret -> refusalOf(() -> node.node().authenticate(secret)) == RefusalCode.UNAUTHENTICATED);
    }

    @Test
    void noCallerCanSendTheServersOwnCommand() {
        assertThat(refusalOf(() -> ledger.call(new RecordAudit("Forged", Items.NONE))))
                .isEqualTo(RefusalCode.INVALID_REQUEST);
    }

    @Test
    void anyStringIsATenantsId() {
        Ledger operator = node.as(node.key("operator"));
        for (String id : List.of("../../up", "Up", "up", "it's", "😀".repeat(256))) {
            assertThat(node.node()
                            .authenticate(operator.call(new CreateTenant(id)).key())
                            .tenant())
                    .isEqualTo(id);
            assertThat(refusalOf(() -> operator.call(new CreateTenant(id)))).isEqualTo(RefusalCode.CONFLICT);
        }
        assertThat(refusalOf(() -> operator.call(new CreateTenant("a\0")))).isEqualTo(RefusalCode.INVALID_REQUEST);
    }

    @Test
    void commandsRefusalsAndCommitsAreCounted() {
        MeterRegistry meters = node.settings().meters();
        Supplier<List<Double>> counts = () -> List.of(
                (double) meters.timer("ledger.commands", "type", "WriteMemory").count(),
                meters.counter("ledger.refusals", "code", "not_found").count(),
                meters.summary("ledger.commit.events").totalAmount());
        List<Double> before = counts.get();

        notes.write("Prefers tea");
        refusalOf(() -> ledger.call(new WriteMemory("no such session", Write.note("Lost"))));

        assertThat(counts.get()).containsExactly(before.get(0) + 2, before.get(1) + 1, before.get(2) + 3);
    }

    private Submission<?> write(String session, String text) {
        return new Submission<>(key.keyId(), new WriteMemory(session, Write.note(text)), SearchResults.NONE);
    }

    private static void awaitWaiting(int commands) {
        await().until(() ->
                node.settings().meters().get("ledger.commands.waiting").gauge().value() == commands);
    }

    private List<Integer> rowCounts() {
        return Stream.of("events", "contents", "credentials")
                .map(table -> sql().queryForObject("SELECT COUNT(*) FROM " + table, Integer.class))
                .toList();
    }
}
