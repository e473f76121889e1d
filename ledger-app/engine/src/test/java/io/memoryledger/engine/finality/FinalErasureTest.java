package io.memoryledger.engine.finality;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.query.GetErasureStatus;
import io.memoryledger.api.query.GetErasureStatus.ErasureState;
import io.memoryledger.api.query.GetErasureStatus.ErasureWait;
import io.memoryledger.engine.node.Disk;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.Notes;
import io.memoryledger.engine.node.OnEachDatabase;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.node.TestNode;
import io.memoryledger.engine.store.ContentRow;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.KeyBlock;
import io.memoryledger.engine.store.RowKey;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.store.TenantTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;

class FinalErasureTest {
    private static final String SECRET = "zq7xk2vw9jh4m0c5t8b1r6y3p2d7g4f9n8s1l5u0e6a3o7i2";
    private static final Duration PROMISED = Duration.ofMinutes(5);

    @TempDir
    Path folder;

    @OnEachDatabase
    void whileTheNodeRunsTheKeyAndTheWordsLeaveEveryFile(TestDatabase database) throws IOException {
        try (TestNode node = new TestNode(database.settings(folder))) {
            Remains remains = new Remains(node.settings());
            Notes notes = new Notes(node.admin());
            notes.write("Prefers tea");
            String id = notes.write(SECRET).id();
            byte[] key = keyOfLastRow(node);
            notes.write("Keeps bees");
            node.node().indexes().build(node.node().tenant("default"), indexed -> {});
            node.restart();
            assertThat(remains.of(SECRET.getBytes(UTF_8))).isNotEmpty().allMatch(file -> file.startsWith("index"));
            assertThat(remains.of(key)).isNotEmpty();

            long erasure = erase(node, id);
            notes.write("Written meanwhile");
            await().atMost(PROMISED)
                    .until(() ->
                            node.admin().call(new GetErasureStatus(erasure)).state() == ErasureState.FINAL);

            assertThat(remains.of(key)).isEmpty();
            assertThat(remains.of(SECRET.getBytes(UTF_8))).isEmpty();
            node.restart();
            assertThat(notes.recalled()).containsExactly("Written meanwhile", "Keeps bees", "Prefers tea");
            assertThat(Notes.refusalOf(() -> node.admin().call(new GetErasureStatus(0L))))
                    .isEqualTo(RefusalCode.NOT_FOUND);
        }
    }

    @OnEachDatabase
    void theKeysOfAnErasedIdAndOfARemarkThatQuotedItLeaveEveryFile(TestDatabase database) throws IOException {
        try (TestNode node = new TestNode(database.settings(folder))) {
            Remains remains = new Remains(node.settings());
            String other = new Notes(node.admin()).session();
            node.admin().call(OpenSession.of(SECRET));
            byte[] keyOfId = keyOfLastRow(node);
            node.admin().call(Recall.of(other, "Who is " + SECRET + "?"));
            byte[] keyOfQuery = keyOfLastRow(node);
            assertThat(List.of(keyOfId, keyOfQuery))
                    .noneMatch(key -> remains.of(key).isEmpty());

            Erase.Erased erased = node.admin().call(new Erase(Items.NONE, SECRET, "Asked for", false, false));
            hurryUntilWaitingFor(node);
            assertThat(node.admin().call(new GetErasureStatus(erased.erasure())).state())
                    .isEqualTo(ErasureState.FINAL);
            assertThat(remains.of(keyOfId)).isEmpty();
            assertThat(remains.of(keyOfQuery)).isNotEmpty();

            List<Long> query = List.of(erased.quotedIn().get(0).sequence());
            node.admin().call(new Erase(Items.NONE, null, "A quote", false, false, query, false));
            hurryUntilWaitingFor(node);
            assertThat(remains.of(keyOfQuery)).isEmpty();
            assertThat(remains.of(SECRET.getBytes(UTF_8))).isEmpty();
        }
    }

    @OnEachDatabase
    void textThatWasStoredInTheClearIsEncryptedAndLeavesEveryFile(TestDatabase database) {
        try (TestNode node = new TestNode(database.settings(folder))) {
            Remains remains = new Remains(node.settings());
            Notes notes = new Notes(node.admin());
            notes.write("Prefers tea");
            String id = notes.write(SECRET).id();
            node.restartAfter(() -> {
                storeInTheClear(node.settings());
                assertThat(remains.of(SECRET.getBytes(UTF_8))).anyMatch(file -> !file.startsWith("index"));
            });
            assertThat(notes.recalled()).containsExactly(SECRET, "Prefers tea");
            assertThat(node.node()
                            .database()
                            .sql()
                            .queryForObject("SELECT OCTET_LENGTH(embedding) FROM vectors", Integer.class))
                    .isGreaterThan(SECRET.length());

            erase(node, id);
            hurryUntilWaitingFor(node);

            assertThat(remains.of(SECRET.getBytes(UTF_8))).isEmpty();
            assertThat(notes.recalled()).containsExactly("Prefers tea");
        }
    }

    @Test
    void theSearchFindsTextThatH2HasCompressedWhereAPlainOneMissesIt() throws IOException {
        NodeSettings settings = NodeSettings.in(folder);
        try (TestNode node = new TestNode(settings)) {
            Notes notes = new Notes(node.admin());
            notes.write(SECRET + " and so on".repeat(200));
        }
        storeInTheClear(settings);
        try (Database database = Database.open(settings.database())) {
            database.sql().update("DELETE FROM vectors");
        }
        Database.compact(settings.database());

        assertThat(Disk.filesWith(SECRET, folder)).doesNotContain(folder.resolve("ledger.mv.db"));
        assertThat(new Remains(settings).of(SECRET.getBytes(UTF_8))).contains("ledger.mv.db");
    }

    @Test
    void itWaitsForAStoppedNodeAndForAnOlderSnapshot() throws SQLException {
        NodeSettings first = TestDatabase.POSTGRESQL.settings(folder.resolve("first"));
        NodeSettings second = TestDatabase.besides(first, folder.resolve("second"));
        try (TestNode node = new TestNode(first)) {
            Notes notes = new Notes(node.admin());
            notes.write("Prefers tea");
            String id = notes.write(SECRET).id();
            try (TestNode other = new TestNode(second)) {
                assertThat(new Notes(other.admin()).recalled()).contains(SECRET);
            }
            String stopped = new String(Disk.read(second.data().resolve("node.name")), UTF_8).strip();

            try (Connection older = DriverManager.getConnection(first.database().url())) {
                older.setAutoCommit(false);
                older.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
                older.createStatement().execute("SELECT COUNT(*) FROM events");
                erase(node, id);
                await().atMost(PROMISED).until(() -> waits(node).equals(List.of(stopped, "tables")));
                new PostgresFiles(node.node().database()).clean();
                assertThat(waits(node)).containsExactly(stopped, "tables");
            }
            hurryUntilWaitingFor(node, stopped);

            try (TestNode other = new TestNode(second)) {
                hurryUntilWaitingFor(other);
                assertThat(new Notes(other.admin()).recalled()).containsExactly("Prefers tea");
            }
            erase(node, notes.write("Keeps bees").id());
            new ErasureWaits(node.node().database()).confirmGone(stopped);
            assertThat(waits(node)).doesNotContain(stopped);
        }
    }

    @Test
    void aBlockOfKeysThatWasRolledBackEncryptsNothing() {
        try (TestNode node = new TestNode(TestDatabase.POSTGRESQL.settings(folder))) {
            Notes notes = new Notes(node.admin());
            node.node().database().sql().update("DELETE FROM content_keys");

            notes.write("Prefers tea");
            node.restart();

            assertThat(notes.recalled()).containsExactly("Prefers tea");
        }
    }

    @Test
    void anH2FileWithoutItsKeysIsRefused() throws IOException {
        try (TestNode node = TestNode.in(folder)) {
            new Notes(node.admin()).write("Prefers tea");
        }
        Files.move(folder.resolve("ledger.content-keys"), folder.resolve("elsewhere"));

        assertThatThrownBy(() -> LedgerNode.open(NodeSettings.in(folder))).hasMessageContaining("ledger.content-keys");
    }

    private static long erase(TestNode node, String id) {
        return node.admin()
                .call(new Erase(Items.ofMemories(id), null, "Asked for", false, false))
                .erasure();
    }

    private static List<String> waits(TestNode node) {
        return node.admin().call(new GetErasureStatus(null)).waitingFor().stream()
                .map(ErasureWait::name)
                .toList();
    }

    /** Does not wait for the node's own turn at PostgreSQL's files. */
    private static void hurryUntilWaitingFor(TestNode node, String... holders) {
        Database database = node.node().database();
        PostgresFiles files = new PostgresFiles(database);
        await().atMost(PROMISED).pollInterval(Duration.ofMillis(500)).until(() -> {
            if (database.isPostgres()) {
                files.clean();
            }
            return waits(node).equals(List.of(holders));
        });
    }

    /** Reads it from where it is kept, and shows that it opens the row, whose old copies stay in the database's files. */
    private static byte[] keyOfLastRow(TestNode node) throws IOException {
        JdbcTemplate sql = node.node().database().sql();
        TenantRow tenant = node.node().tenant("default").row();
        ContentRow row = rowsOf(sql, tenant).get(0);
        KeyBlock block = KeyBlock.inColumn(tenant, row.salt()).orElseThrow();
        byte[] keys = node.node().database().isPostgres()
                ? sql.queryForObject("SELECT bytes FROM content_keys WHERE name = ?", byte[].class, block.name())
                : Files.readAllBytes(node.settings()
                        .data()
                        .resolve(Path.of(
                                "ledger.content-keys",
                                sql.queryForObject("SELECT name FROM key_folder", String.class),
                                "" + tenant.number(),
                                block.name())));
        int offset = (int) (row.sequence() - block.start()) * KeyBlock.KEY_BYTES;
        byte[] key = Arrays.copyOfRange(keys, offset, offset + KeyBlock.KEY_BYTES);
        assertThat(new String(new RowKey(key).decrypt(row.body()).orElseThrow(), UTF_8))
                .contains(SECRET);
        return key;
    }

    /** Leaves the tables as the migration leaves those of the first release. The secret stands in for a vector too. */
    private static void storeInTheClear(NodeSettings settings) {
        try (Database database = Database.open(settings.database())) {
            JdbcTemplate sql = database.sql();
            TenantRow tenant = new TenantTable(sql).find("default").orElseThrow();
            for (ContentRow stored : rowsOf(sql, tenant)) {
                ContentRow clear = database.events(tenant).rows().open(stored).orElseThrow();
                sql.update(
                        "UPDATE contents SET salt = ?, body = ? WHERE place = ?",
                        clear.salt(),
                        clear.body(),
                        tenant.place(clear.sequence()));
            }
            sql.update(
                    "INSERT INTO vectors SELECT MAX(place), 'small', CAST(? AS BYTEA) FROM contents",
                    SECRET.getBytes(UTF_8));
            sql.update("INSERT INTO erasure_waits VALUES ('upgrade', ?)", tenant.place(0));
        }
    }

    /** Newest first. */
    private static List<ContentRow> rowsOf(JdbcTemplate sql, TenantRow tenant) {
        return sql.query(
                "SELECT place, salt, body FROM contents ORDER BY place DESC",
                (row, index) -> new ContentRow(row.getLong(1) - tenant.place(0), row.getBytes(2), row.getBytes(3)));
    }
}
