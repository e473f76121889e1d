package io.memoryledger.engine.node;

import static io.memoryledger.engine.node.CommitHooks.meanwhile;
import static io.memoryledger.engine.node.Notes.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RevokeKey;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.GetMemory;
import io.memoryledger.core.view.MemoryViews;
import io.memoryledger.engine.store.EventTable;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/** Two nodes that start at once on one empty PostgreSQL database. */
class SeveralNodesTest {
    private static final CommitHooks ON_ONE = new CommitHooks();
    private static final CommitHooks ON_TWO = new CommitHooks();

    @TempDir
    static Path folder;

    static TestNode one;
    static TestNode two;

    private IssuedKey key;
    private Notes here;
    private Notes there;

    @BeforeAll
    static void start() {
        NodeSettings first = TestDatabase.POSTGRESQL
                .settings(folder.resolve("one"))
                .withTuning(NodeTuning.DEFAULT.withHoldTimeout(Duration.ofSeconds(2)));
        var second = meanwhile(() ->
                new TestNode(TestDatabase.besides(first, folder.resolve("two")).withDataSourceWrapper(ON_TWO)));
        one = new TestNode(first.withDataSourceWrapper(ON_ONE));
        two = second.join();
    }

    @AfterAll
    static void stop() {
        Stream.of(one, two).filter(Objects::nonNull).forEach(TestNode::close);
    }

    @BeforeEach
    void createTenant() {
        key = one.newTenant();
        here = new Notes(one.as(key.key()));
        there = new Notes(two.as(key.key()));
    }

    @Test
    void bothAcceptTheKeysThatEitherWrote() {
        for (String name : List.of("operator", "admin", "agent")) {
            assertThat(one.node().authenticate(one.key(name)))
                    .isEqualTo(two.node().authenticate(one.key(name)));
        }
    }

    @Test
    void whatOneAcknowledgedHoldsOnTheOtherWithoutAReload() {
        String session = there.session();
        Counter loads = two.settings().meters().counter("ledger.tenants.loads");
        double before = loads.count();

        String marker = here.write("Marker").id();
        assertThat(there.ledger().call(Recall.of(session, "marker")).memories())
                .extracting(Memory::id)
                .containsExactly(marker);
        here.ledger().call(new OpenIncident(Roots.of(Items.ofMemories(marker)), "A test", false));
        assertThat(there.ledger().call(new GetMemory(marker, null)).status()).isEqualTo(Status.QUARANTINED);
        assertThat(there.recalled()).isEmpty();

        IssuedKey second = here.ledger().call(new CreateKey("second", List.of(Permission.RECALL), null));
        assertThat(two.node().authenticate(second.key()).actor()).isEqualTo(second.id());
        here.ledger().call(new RevokeKey(second.id()));
        assertThat(refusalOf(() -> two.node().authenticate(second.key()))).isEqualTo(RefusalCode.UNAUTHENTICATED);
        assertThat(loads.count()).isPositive().isEqualTo(before);
    }

    @Test
    void aRevocationThatIsSentAgainAlsoWaitsForTheOtherNode() {
        IssuedKey second = here.ledger().call(new CreateKey("second", List.of(Permission.RECALL), null));
        ON_ONE.beforeCommit = () -> two.node().authenticate(second.key());
        ON_ONE.afterCommit = () -> {
            ON_ONE.reset();
            throw RefusalCode.UNAVAILABLE.because("the reply is lost");
        };
        assertThat(refusalOf(() -> here.ledger().call(new RevokeKey(second.id()))))
                .isEqualTo(RefusalCode.UNAVAILABLE);

        here.ledger().call(new RevokeKey(second.id()));

        assertThat(refusalOf(() -> two.node().authenticate(second.key()))).isEqualTo(RefusalCode.UNAUTHENTICATED);
    }

    @Test
    void aReadThatTheOtherNodesErasuresOvertakeIsStillAnswered() {
        List<String> written = Stream.of("One", "Two", "Three", "Kept")
                .map(text -> here.write(text).id())
                .toList();
        Iterator<String> doomed = written.subList(0, 3).iterator();

        List<Memory> read = readThere(written, () -> {
            if (doomed.hasNext()) {
                here.ledger().call(new Erase(Items.ofMemories(doomed.next()), null, "A test", false, false));
            }
        });

        assertThat(read).extracting(Memory::text).containsExactly(null, null, null, "Kept");
    }

    @Test
    void aTextThatIsLostIsStillReportedWhileTheOtherNodeWrites() {
        String lost = here.write("Lost").id();
        Tenant tenant = one.node().tenant(key.id());
        tenant.events()
                .sql()
                .update("DELETE FROM contents WHERE place = ?", tenant.row().place(tenant.size() - 1));

        assertThatThrownBy(() -> readThere(List.of(lost), here::session))
                .hasMessageContaining("is missing, though no event erased it");
    }

    @Test
    void writersOnBothNodesLoseNothing() {
        List<CompletableFuture<List<String>>> writers = IntStream.range(0, 6)
                .mapToObj(writer -> meanwhile(() -> IntStream.range(0, 15)
                        .mapToObj(i -> (writer % 2 == 0 ? here : there)
                                .write("Note " + writer + "-" + i)
                                .text())
                        .toList()))
                .toList();
        List<String> written =
                writers.stream().flatMap(writer -> writer.join().stream()).toList();

        assertThat(here.recalled()).containsExactlyInAnyOrderElementsOf(written);
        assertThat(there.recalled()).containsExactlyInAnyOrderElementsOf(written);
    }

    @ParameterizedTest
    @ValueSource(ints = {EventTable.LOOK_AHEAD - 1, EventTable.LOOK_AHEAD, EventTable.LOOK_AHEAD + 1})
    void oneCatchUpTakesInAllThatTheOtherNodeWrote(int events) {
        String session = there.session();
        here.ledger()
                .call(new WriteMemories(
                        session,
                        IntStream.range(0, events)
                                .mapToObj(i -> Write.note("Note " + i))
                                .toList()));
        Tenant behind = two.node().tenant(key.id());

        behind.catchUp();

        assertThat(behind.size()).isEqualTo(one.node().tenant(key.id()).size());
    }

    @Test
    void commandsThatWaitForTheOtherNodeShareOneCommit() {
        String session = there.session();
        Supplier<String> release = ON_ONE.holdCommitOf(here::session);
        int commits = ON_TWO.commits.get();
        List<CompletableFuture<Memory>> writes = IntStream.range(0, 5)
                .mapToObj(i -> meanwhile(() -> there.ledger().call(new WriteMemory(session, Write.note("Note " + i)))))
                .toList();
        Gauge waiting = two.settings().meters().get("ledger.commands.waiting").gauge();
        await().pollInterval(Duration.ofMillis(5)).until(() -> waiting.value() == writes.size());

        var unused = release.get();

        writes.forEach(CompletableFuture::join);
        assertThat(ON_TWO.commits).hasValue(commits + 1);
    }

    @Test
    void aNodeThatFreezesWithATenantLockedLosesItsTransaction() {
        WriteMemory write = new WriteMemory(here.session(), Write.note("Frozen"));
        Supplier<RefusalCode> thaw =
                ON_ONE.holdCommitOf(() -> refusalOf(() -> here.ledger().call(write)));

        there.write("Goes on");

        assertThat(thaw.get()).isEqualTo(RefusalCode.UNAVAILABLE);
        assertThat(here.recalled()).containsExactly("Goes on");
    }

    @Test
    void soDoesOneThatFreezesInTheMiddleOfAStatement() throws SQLException {
        try (Connection frozen =
                        DriverManager.getConnection(one.settings().database().url());
                var statement = frozen.createStatement()) {
            frozen.setAutoCommit(false);
            statement.execute("SELECT FROM tenants WHERE number = "
                    + one.node().tenant(key.id()).row().number() + " FOR UPDATE");
            frozen.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY events FROM STDIN");

            assertThat(there.write("Goes on").text()).isEqualTo("Goes on");
        }
    }

    @Test
    void aNodeRecoversFromLosingEveryConnection() {
        WriteMemory write = new WriteMemory(here.session(), Write.note("Prefers tea"));
        TestDatabase.execute(
                one.settings().database().url(),
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'memory-ledger'");

        await().ignoreException(LedgerException.class)
                .untilAsserted(() -> here.ledger().call(write));
        await().ignoreException(LedgerException.class)
                .untilAsserted(() -> assertThat(there.recalled()).containsExactly("Prefers tea"));
        await().until(() -> one.node().ready() && two.node().ready());
    }

    private List<Memory> readThere(List<String> memories, Runnable duringTheRead) {
        Tenant tenant = two.node().tenant(key.id());
        tenant.catchUp();
        return tenant.read(view -> {
            duringTheRead.run();
            return MemoryViews.whole(
                    memories.stream()
                            .map(id -> view.state().memory(id).orElseThrow())
                            .toList(),
                    view);
        });
    }
}
