package io.memoryledger.engine.node;

import static io.memoryledger.api.RefusalCode.CONFLICT;
import static io.memoryledger.api.RefusalCode.FORBIDDEN;
import static io.memoryledger.api.RefusalCode.NOT_FOUND;
import static io.memoryledger.api.RefusalCode.UNAUTHENTICATED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.DeleteTenant;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.api.query.ListTenants;
import io.memoryledger.api.query.StartVerification;
import io.memoryledger.api.query.TenantSummary;
import io.memoryledger.engine.store.ErasureTable;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.witness.TestInstallation;
import io.memoryledger.engine.witness.TestTenant;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;

class TenantDeletionTest {
    private static final String SECRET = "zq7xk2vw9jh4m0c5";
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @TempDir
    Path folder;

    private static TestTenant operator(LedgerNode node) {
        return new TestTenant(node.as(node.keys().read("operator.key").orElseThrow()));
    }

    private static List<String> served(LedgerNode node) {
        return operator(node).call(new ListTenants(null, null)).tenants().stream()
                .filter(tenant -> tenant.deletedAt() == null)
                .map(TenantSummary::id)
                .toList();
    }

    private static void deleteAndWait(LedgerNode node, String id) {
        await().atMost(PATIENCE).until(() -> operator(node).call(new DeleteTenant(id)).waitingFor().stream()
                .noneMatch(holder -> holder.startsWith(ErasureTable.NODE)));
    }

    /** By every table that the schema has, so that a new one cannot be forgotten. The last place is the deletion's. */
    private static List<String> tablesWith(TenantRow tenant, JdbcTemplate sql) {
        return sql
                .queryForList("SELECT LOWER(table_name) AS t, LOWER(column_name) AS c FROM information_schema.columns"
                        + " WHERE LOWER(table_schema) = 'public' AND LOWER(column_name) IN ('tenant', 'place')")
                .stream()
                .filter(column -> !column.get("t").equals("erasure_waits"))
                .filter(column -> !sql.queryForList("SELECT 1 FROM " + column.get("t") + " WHERE "
                                + (column.get("c").equals("tenant")
                                        ? "tenant = " + tenant.number()
                                        : "place >= " + tenant.place(0) + " AND place < " + (tenant.end() - 1)))
                        .isEmpty())
                .map(column -> column.get("t").toString())
                .toList();
    }

    @OnEachDatabase
    void nothingOfItIsLeftAndNoRestoreBringsItBack(TestDatabase database) throws IOException {
        try (TestInstallation ledger = new TestInstallation(folder, database)) {
            ledger.admin().note("Stays");
            TestTenant acme = ledger.newTenant("acme");
            String note = acme.note(SECRET);
            acme.erase(Items.ofMemories(acme.note("Erased before")));
            acme.notes(2_100);
            acme.recalled();
            TenantRow row = ledger.node().tenant("acme").row();
            Path backup = ledger.backup();
            ledger.close();
            Path data = ledger.settings().data();
            List<Path> places = List.of(
                    data.resolve("index"),
                    data.resolve("snapshots"),
                    ledger.settings().witness());
            for (Path place : places) {
                assertThat(Disk.filesWith(note, place)).as("%s", place).isNotEmpty();
            }
            JdbcTemplate sql = ledger.node().database().sql();
            EventTable log = ledger.node().tenant("acme").events();
            log.noteMismatch("an early finding");
            acme.call(new StartVerification());
            assertThat(tablesWith(row, sql))
                    .contains(
                            "events",
                            "contents",
                            "credentials",
                            "key_uses",
                            "subtrees",
                            "erasures",
                            "mismatches",
                            "verifications");
            assertThat(ledger.node().database().contentKeys().blocksOf(sql, row))
                    .isNotEmpty();
            assertThat(operator(ledger.node()).call(new ListTenants(1, "1")).tenants())
                    .singleElement()
                    .satisfies(listed -> {
                        assertThat(listed.id()).isEqualTo("acme");
                        assertThat(listed.events())
                                .isEqualTo(ledger.node().tenant("acme").size());
                    });
            assertThat(List.of(acme.refusal(new DeleteTenant("acme")), acme.refusal(new ListTenants(null, null))))
                    .containsOnly(FORBIDDEN);
            assertThat(operator(ledger.node()).refusal(new DeleteTenant("Acme")))
                    .isEqualTo(NOT_FOUND);
            acme.recalled();

            deleteAndWait(ledger.node(), "acme");

            assertThat(acme.refusal(new GetCaller())).isEqualTo(UNAUTHENTICATED);
            assertThat(tablesWith(row, sql)).isEmpty();
            assertThat(ledger.node().database().contentKeys().blocksOf(sql, row))
                    .isEmpty();
            // What was under way reports late, and a node that stops stores the last uses of keys.
            log.noteMismatch("a late finding");
            assertThat(ledger.differences()).isEmpty();
            assertThat(tablesWith(row, ledger.node().database().sql())).isEmpty();
            for (Path place : places) {
                assertThat(Disk.filesWith(note, place)).isEmpty();
            }
            assertThat(served(ledger.node())).containsExactly("default");

            TestTenant again = ledger.newTenant("acme");
            assertThat(again.recalled()).isEmpty();
            String later = again.note("A new tenant's");
            assertThat(ledger.restore(backup, TestDatabase.H2).get("acme").lostMemories())
                    .containsExactly(later);
            assertThat(acme.refusal(new GetCaller())).isEqualTo(UNAUTHENTICATED);
            assertThat(ledger.admin().recalled()).containsExactly("Stays");
        }
    }

    @Test
    void neitherARestartNorARestoreNorAnOlderDatabaseBringsTheDefaultTenantBack() throws IOException {
        try (TestInstallation ledger = new TestInstallation(folder)) {
            TestTenant admin = ledger.admin();
            admin.note(SECRET);
            Path backup = ledger.backup();
            ledger.close();
            TestInstallation.copy(ledger.settings().data(), folder.resolve("older"));

            deleteAndWait(ledger.node(), "default");
            ledger.close();
            assertThat(operator(ledger.node()).call(new ListTenants(null, null)).tenants())
                    .isEmpty();

            ledger.close();
            TestInstallation.copy(folder.resolve("older"), ledger.settings().data());
            assertThatThrownBy(admin::recalled).hasMessageContaining("it was deleted");
            deleteAndWait(ledger.node(), "default");

            assertThat(ledger.restore(backup, TestDatabase.H2)).isEmpty();
            assertThat(served(ledger.node())).isEmpty();
        }
    }

    @Test
    void itsIdIsFreeOnceEveryNodeHasLetItGo() {
        NodeSettings settings = TestDatabase.POSTGRESQL.settings(folder.resolve("a"));
        try (TestNode here = new TestNode(settings);
                TestNode there = new TestNode(TestDatabase.besides(settings, folder.resolve("b")))) {
            IssuedKey busy = here.newTenant();
            IssuedKey idle = here.newTenant();
            new Notes(there.as(idle.key())).write(SECRET);
            Path snapshot = there.node()
                    .snapshots()
                    .fileOf(there.node().tenant(idle.id()).row());
            Notes writer = new Notes(there.as(busy.key()));
            writer.write("First");
            CompletableFuture<Void> writing = CompletableFuture.runAsync(
                    () -> IntStream.iterate(0, i -> i + 1).forEach(i -> writer.write("Note " + i)));

            deleteAndWait(here.node(), busy.id());

            assertThat(writing).failsWithin(PATIENCE);
            assertThat(Notes.refusalOf(writer::recalled)).isEqualTo(UNAUTHENTICATED);
            Notes fresh = new Notes(there.as(
                    operator(here.node()).call(new CreateTenant(busy.id())).key()));
            fresh.write("Afresh");
            assertThat(fresh.recalled()).containsExactly("Afresh");

            there.restartAfter(() -> {
                assertThat(operator(here.node())
                                .call(new DeleteTenant(idle.id()))
                                .waitingFor())
                        .anyMatch(holder -> holder.startsWith(ErasureTable.NODE));
                assertThat(operator(here.node()).refusal(new CreateTenant(idle.id())))
                        .isEqualTo(CONFLICT);
                assertThat(snapshot).exists();
            });
            deleteAndWait(here.node(), idle.id());
            assertThat(snapshot).doesNotExist();
            assertThat(operator(here.node()).refusal(new CreateTenant(idle.id())))
                    .isNull();
        }
    }
}
