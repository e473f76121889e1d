package io.memoryledger.server.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.engine.index.IndexControl;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.Head;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.store.SnapshotFiles;
import io.memoryledger.engine.store.TenantTable;
import io.memoryledger.engine.witness.TestInstallation;
import io.memoryledger.engine.witness.TestTenant;
import io.memoryledger.server.cli.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each row damages a tenant of its own in one stopped ledger. One check must name it, and one start must not be fooled. */
class TamperingTest {
    // Every tenant has the same eleven events.
    private static final int POISON = 4;
    private static final int GOOD = 6;
    private static final int LAST = 10;

    private static final Map<String, TestTenant> DESKS = new HashMap<>();
    private static final Map<String, String> GOOD_NOTES = new HashMap<>();
    private static TestInstallation installation;
    private static Ran before;
    private static Ran after;

    private enum Serving {
        REFUSED,
        RIGHT,
        UNTIL_REBUILT
    }

    private interface Damage {
        void to(Victim victim) throws IOException;
    }

    private record Row(String name, String finding, Serving serving, Damage damage) {
        @Override
        public String toString() {
            return name;
        }
    }

    static List<Row> rows() {
        return List.of(
                new Row(
                        "event edited",
                        "event 5: it does not follow",
                        Serving.REFUSED,
                        victim -> victim.edit(POISON, "\"share\":false", "\"share\":true")),
                new Row(
                        "last event edited",
                        "do not hash to the root",
                        Serving.REFUSED,
                        victim -> victim.edit(LAST, "\"dropped\":[", "\"dropped\":[ ")),
                new Row(
                        "event dropped",
                        "event 7: it is missing",
                        Serving.REFUSED,
                        victim -> victim.run("DELETE FROM events WHERE place = ?", 7)),
                new Row(
                        "events reordered",
                        "event 2: it belongs to another",
                        Serving.REFUSED,
                        victim -> victim.store(victim.leaves(0, 1, 4, 3, 2, 5, 6, 7, 8, 9))),
                new Row(
                        "event inserted",
                        "event 5: it belongs to another",
                        Serving.REFUSED,
                        victim -> victim.store(victim.leaves(0, 1, 2, 3, 4, 4, 5, 6, 7, 8, 9, 10))),
                new Row(
                        "event moved between tenants",
                        "event 1: it belongs to another",
                        Serving.REFUSED,
                        victim -> victim.run(
                                "UPDATE events SET leaf = (SELECT leaf FROM events WHERE place = 1000000000001) WHERE place = ?",
                                1)),
                new Row(
                        "tail cut",
                        "has 10 of the 11 events",
                        Serving.REFUSED,
                        victim -> victim.run("DELETE FROM events WHERE place = ?", LAST)),
                new Row(
                        "history rewritten and chained again",
                        "do not hash to the root",
                        Serving.REFUSED,
                        Victim::rewrite),
                new Row(
                        "content edited",
                        "content of event 6 does not match",
                        Serving.REFUSED,
                        victim -> victim.run(
                                "UPDATE contents SET body = STRINGTOUTF8('{\"text\":\"marker-7\",\"tags\":[]}') WHERE place = ?",
                                GOOD)),
                new Row(
                        "content deleted",
                        "content of event 6 is missing",
                        Serving.REFUSED,
                        victim -> victim.run("DELETE FROM contents WHERE place = ?", GOOD)),
                new Row(
                        "content added",
                        "content of event 3 does not match",
                        Serving.RIGHT,
                        victim -> victim.run("INSERT INTO contents VALUES (?, X'00', X'00')", 3)),
                new Row(
                        "snapshot edited",
                        "snapshot .* is unusable",
                        Serving.RIGHT,
                        victim -> flip(victim.snapshots().fileOf(victim.log().tenant()))),
                new Row(
                        "snapshot forged with the secret",
                        "snapshot differs from a replay",
                        Serving.UNTIL_REBUILT,
                        Victim::forgeSnapshot),
                new Row(
                        "index damaged",
                        "recall index .* is damaged",
                        Serving.RIGHT,
                        victim -> flip(firstFile(victim.index(), ".cfs"))),
                new Row("index edited", "recall index lacks the memory", Serving.UNTIL_REBUILT, Victim::dropFromIndex),
                new Row("credential added", "credential is stored for key-extra", Serving.RIGHT, victim -> victim.log()
                        .sql()
                        .update(
                                "INSERT INTO credentials VALUES ('key-extra', ?, X'00')",
                                victim.log().tenant().number())),
                new Row(
                        "credential deleted",
                        "credential of its key .* is missing",
                        Serving.REFUSED,
                        victim -> victim.log()
                                .sql()
                                .update(
                                        "DELETE FROM credentials WHERE tenant = ?",
                                        victim.log().tenant().number())),
                new Row(
                        "checkpoint edited",
                        "head-\\d+ ",
                        Serving.REFUSED,
                        victim -> flip(firstFile(victim.witness(), "head-"))),
                new Row(
                        "checkpoint deleted",
                        "head file is missing",
                        Serving.REFUSED,
                        victim -> Files.delete(firstFile(victim.witness(), "head-"))),
                new Row(
                        "witnessed events edited",
                        "its copy of event \\d+ is missing or was altered",
                        Serving.RIGHT,
                        victim -> flip(firstFile(victim.witness().resolve("events/0"), "-"))));
    }

    @BeforeAll
    static void tamper(@TempDir Path folder) throws IOException {
        installation = new TestInstallation(folder);
        for (Row row : rows()) {
            TestTenant client = installation.newTenant(row.name());
            String poison = client.note("marker-7");
            GOOD_NOTES.put(row.name(), client.note("green tea"));
            client.quarantine(Items.ofMemories(poison));
            IndexControl.awaitDone(installation.node(), row.name());
            DESKS.put(row.name(), client);
        }
        ServerSecret secret = installation.node().secret();
        installation.close();
        before = Ran.on(installation, "check");
        try (Database database = Database.open(installation.settings().database())) {
            for (Row row : rows()) {
                row.damage()
                        .to(new Victim(
                                database.events(new TenantTable(database.sql())
                                        .find(row.name())
                                        .orElseThrow()),
                                secret));
            }
        }
        after = Ran.on(installation, "check");
    }

    @AfterAll
    static void stop() {
        installation.close();
    }

    @Test
    void theCheckPassesBeforeAndFailsAfter() {
        assertThat(before.out()).contains("Nothing differs");
        assertThat(before.status()).isZero();
        assertThat(after.status()).isOne();
        assertThat(after.out()).doesNotContain("Tenant default");
    }

    @ParameterizedTest
    @MethodSource("rows")
    void damageIsNamedAndNeverBringsPoisonBack(Row row) {
        assertThat(after.out()).containsPattern("Tenant " + row.name() + ": .*" + row.finding());
        TestTenant client = DESKS.get(row.name());
        switch (row.serving()) {
            case REFUSED -> assertThatThrownBy(client::recalled).isInstanceOf(LedgerException.class);
            case RIGHT -> assertThat(client.recalled()).containsExactly("green tea");
            case UNTIL_REBUILT -> {
                installation.close();
                Ran.on(installation, "rebuild");
                assertThat(client.recalled()).containsExactly("green tea");
            }
        }
    }

    private static void flip(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, bytes);
    }

    private static Path firstFile(Path folder, String part) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().contains(part))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private record Victim(EventTable log, ServerSecret secret) {

        void run(String statement, int sequence) {
            assertThat(log.sql().update(statement, log.tenant().place(sequence)))
                    .isOne();
        }

        List<byte[]> leaves(int... sequences) {
            return Arrays.stream(sequences)
                    .mapToObj(sequence -> log.leaves(sequence, 1).get(0))
                    .toList();
        }

        void store(List<byte[]> leaves) {
            for (int sequence = 0; sequence < leaves.size(); sequence++) {
                log.sql().update("MERGE INTO events VALUES (?, ?)", log.tenant().place(sequence), leaves.get(sequence));
            }
        }

        void edit(int sequence, String from, String to) {
            List<byte[]> leaves = new ArrayList<>(log.leaves(0, LAST + 1));
            leaves.set(
                    sequence,
                    new String(leaves.get(sequence), UTF_8).replace(from, to).getBytes(UTF_8));
            store(leaves);
        }

        /** The same log, but for a quarantine that lists nothing. */
        List<RecordedEvent> withoutQuarantine() {
            return log.read(0, LAST + 1).stream()
                    .map(recorded -> recorded.event() instanceof IncidentEvent.MemoriesQuarantined held
                            ? new RecordedEvent(
                                    recorded.tenant(),
                                    recorded.sequence(),
                                    recorded.at(),
                                    recorded.actor(),
                                    new IncidentEvent.MemoriesQuarantined(held.incident(), List.of()))
                            : recorded)
                    .toList();
        }

        void rewrite() {
            List<byte[]> leaves = new ArrayList<>();
            for (RecordedEvent recorded : withoutQuarantine()) {
                RecordedEvent backdated = new RecordedEvent(
                        recorded.tenant(), recorded.sequence(), Instant.EPOCH, recorded.actor(), recorded.event());
                leaves.add(Leaf.of(
                                backdated,
                                leaves.isEmpty()
                                        ? null
                                        : Hash.ofLeaf(leaves.get(leaves.size() - 1))
                                                .base64())
                        .bytes());
            }
            store(leaves);
        }

        SnapshotFiles snapshots() {
            return new SnapshotFiles(installation.settings().data().resolve("snapshots"), secret);
        }

        void forgeSnapshot() throws IOException {
            TenantState state = new TenantState();
            withoutQuarantine().forEach(state::evolve);
            snapshots()
                    .write(
                            log.tenant(),
                            state.snapshot(),
                            new Head(LAST + 1, Hash.ofLeaf(leaves(LAST).get(0))));
        }

        Path index() {
            return installation
                    .settings()
                    .data()
                    .resolve("index/" + log.tenant().number());
        }

        void dropFromIndex() throws IOException {
            try (FSDirectory files = FSDirectory.open(index());
                    IndexWriter writer = new IndexWriter(files, new IndexWriterConfig())) {
                writer.deleteDocuments(
                        new Term("id", GOOD_NOTES.get(log.tenant().id())));
            }
        }

        Path witness() throws IOException {
            return firstFile(
                    installation.settings().witness().resolve("tenants"),
                    log.tenant().id().replace(' ', '_') + "-");
        }
    }
}
