package io.memoryledger.server.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.api.Permission;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.proof.SigningKey;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.witness.TestInstallation;
import io.memoryledger.server.cli.Ran;
import io.memoryledger.web.http.HttpOptions;
import io.memoryledger.web.http.LedgerServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

class BackupCommandsTest {
    @TempDir
    static Path folder;

    private static TestInstallation installation;
    private static Path backup;
    private static String poison;
    private static String lostNote;
    private static String lostKey;
    private static Ran withTenantKey;
    private static Ran whileRunning;
    private static Ran besideRunning;
    private static Ran overLedger;
    private static Ran ofDamagedLedger;

    @BeforeAll
    static void backUp() throws IOException {
        installation = new TestInstallation(folder);
        backup = folder.resolve("ledger.backup");
        poison = installation.admin().note("marker-7");
        Path keys = installation.settings().keys();
        TestInstallation.copy(installation.settings().witness(), folder.resolve("stale"));
        installation.admin().note("green tea");
        try (LedgerServer server = LedgerServer.start(installation.node(), HttpOptions.ANY_PORT)) {
            Function<String, Ran> backUp =
                    key -> Ran.run("backup", "--out", backup, "--url", server.url(), "--key-file", keys.resolve(key));
            withTenantKey = backUp.apply("admin.key");
            assertThat(backUp.apply("operator.key").err()).isEmpty();
            installation.admin().quarantine(Items.ofMemories(poison));
            lostNote = installation.admin().note("black coffee");
            lostKey = installation
                    .admin()
                    .call(new CreateKey("later", List.of(Permission.RECALL), null))
                    .id();
            installation.node().database().sql().update("DELETE FROM contents");
            ofDamagedLedger = backUp.apply("operator.key");
        }
        whileRunning = Ran.on(installation, "restore", backup);
        besideRunning = Ran.run(
                "restore",
                backup,
                "--data",
                folder.resolve("beside"),
                "--keys",
                keys,
                "--witness",
                installation.settings().witness());
        installation.close();
        overLedger = Ran.on(installation, "restore", backup);
        TestInstallation.copy(installation.settings().witness(), folder.resolve("whole"));
    }

    @BeforeEach
    void loseTheDatabase() throws IOException {
        installation.loseDatabase(TestDatabase.H2);
        TestInstallation.copy(folder.resolve("whole"), installation.settings().witness());
    }

    @AfterAll
    static void stop() {
        installation.close();
    }

    @Test
    void aBackupTakesTheOperatorsKeyAndASoundLedger() {
        assertRefused(withTenantKey, "operator's key");
        assertRefused(ofDamagedLedger, "is missing, though no event erased it");
    }

    @Test
    void aRestoreOverwritesNothingAndWaitsForEveryServerToStop() {
        assertRefused(whileRunning, "running server");
        assertRefused(besideRunning, "stop every node");
        assertRefused(overLedger, "holds a ledger already");
    }

    @Test
    void aRestoreSaysHowManyEventsWereLostEvenAfterAStartOnTheEmptyDatabase() {
        assertThatThrownBy(installation::node).hasMessageContaining("ledger restore");

        assertThat(Ran.on(installation, "restore", backup).out())
                .contains("Tenant default is restored", "Events lost: 0.", "without their text: 7.")
                .containsSubsequence("Memories whose text is lost: 1.", lostNote, "now revoked: 1.", lostKey);
        assertThat(installation.admin().recalled()).containsExactly("green tea");
    }

    @Test
    void eachMissingOrWrongSecretIsNamed() throws IOException {
        Path keys = Files.createTempDirectory(folder, "keys");
        Object[] restore = {
            "restore",
            backup,
            "--accept-loss",
            "--data",
            installation.settings().data(),
            "--keys",
            keys
        };
        assertRefused(Ran.run(restore), "server.secret is missing", "signing.key is missing");

        Files.writeString(keys.resolve("server.secret"), KeyFolder.newSecret());
        Files.writeString(
                keys.resolve("signing.key"), SigningKey.generate("other").formatSecret());
        assertRefused(Ran.run(restore), "server.secret is another ledger's", "signing.key is another ledger's");
        assertThat(installation.settings().data()).doesNotExist();
    }

    @Test
    void aCutOrAlteredFileIsRefusedBeforeAnythingIsStored() throws IOException {
        byte[] whole = Files.readAllBytes(backup);
        Path bad = folder.resolve("bad.backup");
        for (int at :
                List.of(0, 10, 30, 100, whole.length / 2, whole.length - 64, whole.length - 33, whole.length - 1)) {
            assertRefused(
                    Ran.on(installation, "restore", Files.write(bad, Arrays.copyOf(whole, at))), "bad.backup is ");
            byte[] altered = whole.clone();
            altered[at] ^= 1;
            assertRefused(Ran.on(installation, "restore", Files.write(bad, altered)), "bad.backup is ");
        }
        assertThat(installation.settings().data()).doesNotExist();
    }

    @Test
    void aStaleOrAlteredWitnessIsAsBadAsNone() throws IOException {
        try (Stream<Path> tenants = Files.list(installation.settings().witness().resolve("tenants"))) {
            FileSystemUtils.deleteRecursively(tenants.findFirst().orElseThrow().resolve("events"));
        }
        assertRefused(Ran.on(installation, "restore", backup), "its copy of event", "is missing", "--accept-loss");

        TestInstallation.copy(folder.resolve("stale"), installation.settings().witness());
        assertRefused(Ran.on(installation, "restore", backup), "older than the backup");
        assertThat(Ran.on(installation, "restore", backup, "--accept-loss").status())
                .isZero();
        assertThat(installation.admin().recalled()).hasSize(2);
    }

    @Test
    void withNoWitnessItTakesAcceptLossAndThePoisonComesBack() throws IOException {
        FileSystemUtils.deleteRecursively(installation.settings().witness());
        assertRefused(Ran.on(installation, "restore", backup), "has nothing of tenant default", "--accept-loss");

        assertThat(Ran.on(installation, "restore", backup, "--accept-loss").out())
                .contains("events lost is unknown");
        assertThat(installation.admin().status(poison)).isEqualTo(Status.ACTIVE);

        installation.admin().quarantine(Items.ofMemories(poison));
        installation.restore(backup, TestDatabase.H2);
        assertThat(installation.admin().status(poison)).isEqualTo(Status.QUARANTINED);
    }

    @Test
    void aRestoreThatFailsHalfWayStoresNoEventAndCanBeRunAgain() throws IOException {
        try (Database database = Database.open(installation.settings().database())) {
            database.sql().execute("ALTER TABLE credentials ADD CONSTRAINT full_disk CHECK (tenant < 0)");
        }
        assertThat(Ran.on(installation, "restore", backup).status()).isOne();
        try (Database database = Database.open(installation.settings().database())) {
            assertThat(database.sql().queryForList("SELECT place FROM events")).isEmpty();
            database.sql().execute("ALTER TABLE credentials DROP CONSTRAINT full_disk");
        }

        assertThat(Ran.on(installation, "restore", backup).out()).contains("Events lost: 0.");
    }

    private static void assertRefused(Ran ran, String... words) {
        assertThat(ran.err()).contains(words);
        assertThat(ran.status()).isOne();
    }
}
