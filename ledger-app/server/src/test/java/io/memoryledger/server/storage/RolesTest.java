package io.memoryledger.server.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.command.DeleteTenant;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.RevokeKey;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.api.proof.ProofVerifier;
import io.memoryledger.api.query.GetConsistencyProof;
import io.memoryledger.api.query.GetErasureStatus;
import io.memoryledger.api.query.ListTenants;
import io.memoryledger.engine.backup.Restore;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.Maintenance;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.Notes;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.node.TestNode;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.Login;
import io.memoryledger.engine.witness.TestInstallation;
import io.memoryledger.engine.witness.TestTenant;
import io.memoryledger.server.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Follows docs/operations.md, on a cluster that trusts local connections. */
class RolesTest {
    @TempDir
    Path folder;

    @Test
    void eachRoleCanDoItsWorkAndNoMore() throws IOException {
        String superuser = TestDatabase.newPostgresDatabase();
        TestDatabase.execute(superuser, Files.readString(rolesScript()));
        String url = superuser.replaceFirst("\\?.*", "");
        NodeSettings settings = NodeSettings.in(folder).withDatabase(url).withLogin(new Login("ledger_server", null));
        assertThatThrownBy(() -> LedgerNode.open(settings)).hasMessageContaining("permission denied");

        StringWriter out = new StringWriter();
        assertThat(Main.run(
                        new PrintWriter(out),
                        new PrintWriter(out),
                        "migrate",
                        "--database",
                        url + "?user=ledger_migrator"))
                .as("%s", out)
                .isZero();

        try (TestNode node = new TestNode(settings)) {
            Notes notes = new Notes(node.admin());
            notes.write("Prefers tea");
            node.admin()
                    .call(new Erase(Items.ofMemories(notes.write("Erase this").id()), null, "Asked for", false, false));
            node.admin()
                    .call(new RevokeKey(
                            node.node().authenticate(node.key("agent")).actor()));
            IssuedKey leaving = node.newTenant();
            new Notes(node.as(leaving.key())).write("Goes with its tenant");
            node.as(node.key("operator")).call(new DeleteTenant(leaving.id()));
            await().atMost(Duration.ofMinutes(5))
                    .until(() -> node.as(node.key("operator"))
                                    .call(new ListTenants(null, null))
                                    .tenants()
                                    .size()
                            == 1);
            await().atMost(Duration.ofMinutes(5)).until(() -> node.admin()
                    .call(new GetErasureStatus(null))
                    .waitingFor()
                    .isEmpty());
            node.restartAfter(() -> {
                assertThat(Maintenance.rebuild(settings, (events, ofEvents) -> {})
                                .failures())
                        .isEmpty();
                assertThatThrownBy(() -> Maintenance.compact(settings))
                        .hasMessageContaining("takes the role that owns the tables");
                Maintenance.compact(settings.withMigrator(new Login("ledger_migrator", null)));
            });
            assertThat(notes.recalled()).containsExactly("Prefers tea");
        }

        JdbcTemplate server = as("ledger_server", url);
        JdbcTemplate auditor = as("ledger_auditor", url);
        for (JdbcTemplate role : List.of(server, auditor)) {
            assertDenied(
                    role,
                    "UPDATE events SET leaf = leaf",
                    "DELETE FROM events",
                    "TRUNCATE events",
                    "DROP TABLE events",
                    "UPDATE contents SET body = body",
                    "DELETE FROM tenants",
                    "CREATE TABLE more (id INTEGER)");
        }
        assertDenied(
                auditor,
                "INSERT INTO events VALUES (1, '')",
                "SELECT * FROM contents",
                "SELECT * FROM credentials",
                "SELECT * FROM tenants FOR UPDATE");
        server.queryForList("SELECT delete_events(1, 0)");
        assertThat(auditor.queryForObject("SELECT COUNT(*) FROM events", Integer.class))
                .isPositive();
    }

    @Test
    void theServersRoleCanRestoreABackupFromH2WithTheSameRoot() throws IOException {
        String superuser = TestDatabase.newPostgresDatabase();
        TestDatabase.execute(superuser, Files.readString(rolesScript()));
        try (TestInstallation h2 = new TestInstallation(folder)) {
            h2.admin().notes(300);
            Checkpoint before = h2.admin().checkpoint();
            Path backup = h2.backup();
            h2.loseDatabase(TestDatabase.H2);
            NodeSettings settings = h2.settings()
                    .withDatabase(superuser.replaceFirst("\\?.*", ""))
                    .withLogin(new Login("ledger_server", null));
            Database.migrate(
                    settings.withMigrator(new Login("ledger_migrator", null)).database());

            Restore.run(backup, settings, false);

            try (TestNode node = new TestNode(settings)) {
                Checkpoint after = new TestTenant(node.admin()).checkpoint();
                List<Hash> proof =
                        node.admin().call(new GetConsistencyProof(before.size(), after.size())).proof().stream()
                                .map(Hash::fromBase64)
                                .toList();
                ProofVerifier.verifyConsistency(before.size(), after.size(), proof, before.root(), after.root());
                assertThat(after.size()).isEqualTo(before.size() + 1);
            }
        }
    }

    private static void assertDenied(JdbcTemplate role, String... statements) {
        for (String statement : statements) {
            assertThatThrownBy(() -> role.execute(statement), statement)
                    .rootCause()
                    .hasFieldOrPropertyWithValue("SQLState", "42501");
        }
    }

    private static JdbcTemplate as(String role, String url) {
        return new JdbcTemplate(new DriverManagerDataSource(url + "?user=" + role));
    }

    private static Path rolesScript() {
        return Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
                .map(folder -> folder.resolve("docs/postgresql-roles.sql"))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow();
    }
}
