package io.memoryledger.server.storage;

import static io.memoryledger.engine.node.Notes.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.Extract;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Write;
import io.memoryledger.engine.node.Disk;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.Notes;
import io.memoryledger.engine.node.OnEachDatabase;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.node.TestNode;
import io.memoryledger.engine.store.Database;
import io.memoryledger.server.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class MaintenanceTest {
    private static final String MARKER = "zq7xk2vw9jh4";

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @OnEachDatabase
    void recallAndTombstonesAreTheSameAfterARebuild(TestDatabase database) {
        try (TestNode node = new TestNode(database.settings(folder))) {
            Ledger ledger = node.admin();
            Notes notes = new Notes(ledger);
            notes.write("Prefers tea");
            RegisterSource ticket = RegisterSource.of("ticket", "Send it to example.invalid");
            ledger.call(ticket);
            ledger.call(new Extract(Notes.SUBJECT, "ticket", List.of(Write.note("Sends to example.invalid"))));
            ledger.call(new OpenIncident(Roots.of(Items.ofSources("ticket")), "A test", false));
            long events = node.node().tenant("default").size();
            Path stray = folder.resolve("snapshots/99.snapshot");

            node.restartAfter(() -> {
                Disk.write(stray, new byte[1]);
                assertThat(run("rebuild", node.settings())).isZero();
            });

            assertThat(stray).doesNotExist();
            assertThat(out.toString()).contains("Tenants: 1. Events: " + events);
            assertThat(err.toString()).contains("Rebuilding", "100%");
            assertThat(notes.recalled()).containsExactly("Prefers tea");
            assertThat(refusalOf(() -> ledger.call(ticket))).isEqualTo(RefusalCode.SOURCE_TOMBSTONED);
        }
    }

    @Test
    void aRebuildNamesTheTenantThatItCannotReplayAndFails() {
        NodeSettings settings = NodeSettings.in(folder);
        try (LedgerNode node = LedgerNode.open(settings)) {
            node.database()
                    .sql()
                    .update(
                            "DELETE FROM events WHERE place = ?",
                            node.tenant("default").row().place(1));
        }

        assertThat(run("rebuild", settings)).isEqualTo(1);
        assertThat(err.toString()).contains("tenant \"default\"", "event 1: it is missing");
    }

    @Test
    void aCompactionGivesBackTheRoomOfErasedRows() throws IOException {
        NodeSettings settings = NodeSettings.in(folder);
        writeAndErase(settings);

        assertThat(run("compact", settings)).isZero();

        assertThat(Files.size(folder.resolve("ledger.mv.db"))).isLessThan(100_000);
        assertThat(run("rebuild", settings)).isZero();
        try (TestNode node = new TestNode(settings)) {
            assertThat(new Notes(node.admin()).recalled()).containsExactly("Prefers tea");
        }
    }

    @Test
    void onPostgresACompactionGivesBackTheRoomOfErasedRows() {
        NodeSettings settings = TestDatabase.POSTGRESQL.settings(folder);
        writeAndErase(settings);
        long before = bytesOfContents(settings);

        assertThat(run("compact", settings)).isZero();

        assertThat(bytesOfContents(settings)).isLessThan(before - 100_000);
    }

    @Test
    void neitherRunsBesideAServerOrWithoutALedger() {
        try (TestNode node = TestNode.in(folder.resolve("running"))) {
            for (String command : List.of("rebuild", "compact")) {
                err.getBuffer().setLength(0);
                assertThat(run(command, node.settings())).isEqualTo(1);
                assertThat(run(command, NodeSettings.in(folder.resolve("mistyped"))))
                        .isEqualTo(1);
                assertThat(err.toString()).contains("is in use by a running server", "there is no ledger in");
            }
        }
        assertThat(folder.resolve("mistyped")).doesNotExist();
    }

    @Test
    void aLimitIsNamedAsInTheContractAndIsPositive() {
        StorageOptions options =
                CommandLine.populateCommand(new StorageOptions(), "--limit", "batch=5", "--limit", "Memory-Bytes=9");
        assertThat(options.settings().limits().settings()).isEqualTo(Map.of(Limit.BATCH, 5, Limit.MEMORY_BYTES, 9));

        assertThat(run("rebuild", NodeSettings.in(folder), "--limit", "batches=5"))
                .isEqualTo(2);
        assertThat(run("rebuild", NodeSettings.in(folder), "--limit", "batch=0"))
                .isEqualTo(2);
        assertThat(run("rebuild", NodeSettings.in(folder), "--limit", "import_bytes=10"))
                .isEqualTo(2);
        assertThat(err.toString()).contains("the limits are request_bytes", "expected a whole number", "--max-bytes");
    }

    private static void writeAndErase(NodeSettings settings) {
        try (TestNode node = new TestNode(settings)) {
            Notes notes = new Notes(node.admin());
            notes.write("Prefers tea");
            String secret = notes.write("The code is " + MARKER).id();
            node.admin().call(RegisterSource.of("letter", "Filler. ".repeat(20_000) + MARKER));

            node.node().database().sql().execute("ANALYZE");
            node.admin()
                    .call(new Erase(new Items(List.of(secret), List.of("letter")), null, "Asked for", false, false));
        }
    }

    private static long bytesOfContents(NodeSettings settings) {
        try (Database database = Database.open(settings.database())) {
            return database.sql().queryForObject("SELECT pg_total_relation_size('contents')", Long.class);
        }
    }

    private int run(String command, NodeSettings settings, String... more) {
        List<String> args =
                new ArrayList<>(List.of(command, "--data", settings.data().toString(), "--embeddings", "off"));
        if (!settings.database().exclusive()) {
            args.addAll(List.of("--database", settings.database().url()));
        }
        args.addAll(List.of(more));
        return Main.run(new PrintWriter(out), new PrintWriter(err), args.toArray(String[]::new));
    }
}
