package io.memoryledger.engine.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.Json;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.engine.index.IndexControl;
import io.memoryledger.engine.store.DamagedLogException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest extends NodeTestBase {
    private static final int FIRST_NOTE = 4;
    private static final int EVENTS = 7;

    @BeforeEach
    void writeNotes() {
        notes.write("Prefers tea");
        notes.write("Lives in Porto");
        awaitIndex();
    }

    @Test
    void eachStoredLeafIsItsEventAndNamesTheOneBefore() {
        ledger.call(new SetPolicy(
                Json.STRICT.readValue("{\"facts\": {\"price\": {\"enum\": [1.50, 1e3, null]}}}", Policy.class)));
        ledger.call(RegisterSource.of("ticket", "The price is 1.50").withField("price", 1.5));
        ledger.call(new OpenIncident(Roots.ofSubject(Notes.SUBJECT), "A test", false));
        String previous = null;
        List<byte[]> leaves = tenant().leaves(0, 100);
        for (RecordedEvent event : tenant().events().read(0, 100)) {
            byte[] stored = leaves.get((int) event.sequence());
            assertThat(stored).isEqualTo(Leaf.of(event, previous).bytes());
            previous = Hash.ofLeaf(stored).base64();
        }
        assertThat(leaves).hasSize((int) tenant().size());
        assertThat(tenant().leaves(Long.MAX_VALUE, 100)).isEmpty();
    }

    @Test
    void aGapStopsTheReplay() {
        sql().update("DELETE FROM events WHERE place = ?", tenant().row().place(FIRST_NOTE));
        assertReplayStops("event 4: it is missing");
    }

    @Test
    void anUnknownEventStopsTheReplay() {
        editLeaf("MemoryWritten", "MemoryDreamt");
        assertReplayStops("event 4: unknown event MemoryDreamt");
    }

    @Test
    void anEditedEventStopsTheReplayAtTheNext() {
        editLeaf("\"at\":\"2", "\"at\":\"1");
        assertReplayStops("event 5: it does not follow");
    }

    @Test
    void anotherTenantsEventStopsTheReplay() {
        editLeaf(key.id(), "default");
        assertReplayStops("event 4: it belongs to another tenant");
    }

    @Test
    void anUnreadableEventStopsTheReplay() {
        editLeaf("{", "[");
        assertReplayStops("event 4: it is not a readable event");
    }

    @Test
    void editedContentIsNeverReturned() {
        edit("contents", "body", "tea", "gin");
        assertThatThrownBy(notes::recalled).hasMessageContaining("the content of event 4 does not match");
    }

    @Test
    void aTenantIsNotServedUntilItsWitnessHasAgreed() throws IOException {
        tenant().evict();
        withoutTheWitness(() -> assertThatThrownBy(notes::recalled).hasMessageContaining("storage failed"));

        assertThat(notes.recalled()).hasSize(2);
    }

    @Test
    void aSnapshotAndTheEventsAfterItGiveTheLiveState() throws IOException {
        tenant().evict();
        ledger.call(
                new OpenIncident(Roots.of(Items.ofMemories(notes.write("Marker").id())), "A test", false));
        awaitIndex();
        byte[] older = Disk.read(snapshot());
        byte[] live = state();

        // Background work may load the tenant first, and then this load has nothing to do.
        await().untilAsserted(() -> {
            tenant().evict();
            Disk.write(snapshot(), older);
            assertThat(eventsReplayedOnLoad()).isEqualTo(tenant().size() - EVENTS);
        });
        assertThat(state()).isEqualTo(live);
    }

    @Test
    void aSnapshotThatIsDamagedCutOrAnothersIsIgnored() throws IOException {
        byte[] live = state();
        tenant().evict();
        byte[] good = Disk.read(snapshot());
        byte[] flipped = good.clone();
        flipped[good.length / 2] ^= 1;
        Tenant other = node.node().tenant("default");
        other.size();
        other.evict();

        // Each load makes the index look at the tenant, which could load it again before this test does.
        Runnable resumeIndex = IndexControl.stall(node.node(), key.id());
        try {
            for (byte[] bad : List.of(
                    flipped,
                    Arrays.copyOf(good, good.length - 1),
                    new byte[0],
                    Disk.read(node.node().snapshots().fileOf(other.row())))) {
                Disk.write(snapshot(), bad);
                assertThat(eventsReplayedOnLoad()).isEqualTo(EVENTS);
                assertThat(state()).isEqualTo(live);
                tenant().evict();
            }
        } finally {
            resumeIndex.run();
        }
    }

    @Test
    void aSnapshotOfEventsThatTheLogDoesNotHaveIsIgnored() {
        tenant().evict();
        sql().update("DELETE FROM events WHERE place = ?", tenant().row().place(EVENTS - 1));

        assertThatThrownBy(() -> node.node().snapshots().read(tenant().events()))
                .hasMessageContaining("the log does not have the event");
    }

    @Test
    void aBusyTenantIsSnapshottedAndAnIdleOneLeavesMemory(@TempDir Path other) {
        try (TestNode busy =
                new TestNode(database.settings(other).withTuning(NodeTuning.DEFAULT.withSnapshotEvery(5)))) {
            new Notes(busy.admin()).write("Prefers tea");
            Path file =
                    busy.node().snapshots().fileOf(busy.node().tenant("default").row());
            await().until(() -> Files.exists(file));
            busy.close();

            try (TestNode idle =
                    new TestNode(busy.settings().withTuning(NodeTuning.DEFAULT.withIdleAfter(Duration.ofMillis(50))))) {
                Notes again = new Notes(idle.admin());
                again.write("Lives in Porto");
                await().until(() -> !idle.node().tenant("default").loaded());
                assertThat(again.recalled()).containsExactly("Lives in Porto", "Prefers tea");
            }
        }
    }

    /** Or it would load the tenant again, or meet the damage first. */
    private void awaitIndex() {
        IndexControl.awaitDone(node.node(), key.id());
    }

    private long eventsReplayedOnLoad() {
        AtomicLong replayed = new AtomicLong();
        tenant().holder().load(size -> replayed.incrementAndGet());
        return replayed.get();
    }

    private Path snapshot() {
        return node.node().snapshots().fileOf(tenant().row());
    }

    private byte[] state() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        tenant().holder().change(live -> live.state().snapshot()).writeTo(bytes);
        return bytes.toByteArray();
    }

    private void assertReplayStops(String reason) {
        tenant().evict();
        node.node().snapshots().dropAll();
        assertThatThrownBy(notes::recalled)
                .isInstanceOf(DamagedLogException.class)
                .hasMessageContaining(reason);
        assertThat(new Notes(node.admin()).recalled()).isEmpty();
    }

    private void editLeaf(String from, String to) {
        edit("events", "leaf", from, to);
    }

    private void edit(String table, String column, String from, String to) {
        long place = tenant().row().place(FIRST_NOTE);
        byte[] stored =
                sql().queryForObject("SELECT " + column + " FROM " + table + " WHERE place = ?", byte[].class, place);
        sql().update(
                        "UPDATE " + table + " SET " + column + " = ? WHERE place = ?",
                        new String(stored, UTF_8).replace(from, to).getBytes(UTF_8),
                        place);
    }
}
