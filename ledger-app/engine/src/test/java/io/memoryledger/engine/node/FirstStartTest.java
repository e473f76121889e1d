package io.memoryledger.engine.node;

import static io.memoryledger.engine.node.Notes.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Write;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.ServerSecret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FirstStartTest {
    @TempDir
    Path folder;

    @OnEachDatabase
    void aFirstStartWritesPrivateKeysThatOutliveARestart(TestDatabase database) throws IOException {
        try (TestNode node = new TestNode(database.settings(folder))) {
            Ledger agent = node.as(node.key("agent"));
            agent.call(new WriteMemory(agent.call(OpenSession.of(null)).id(), Write.note("Prefers tea")));

            node.restart();

            assertThat(agent.call(Recall.of(agent.call(OpenSession.of("me")).id(), "tea"))
                            .memories())
                    .extracting(Memory::text)
                    .containsExactly("Prefers tea");
            assertThat(refusalOf(() -> agent.call(new CreateTenant("other")))).isEqualTo(RefusalCode.FORBIDDEN);
            for (String file : List.of("operator.key", "admin.key", "agent.key", "app.key", ServerSecret.FILE)) {
                assertThat(Files.getPosixFilePermissions(folder.resolve("keys").resolve(file)))
                        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
            }
        }
    }

    @Test
    void noKeyIsStoredButInItsOwnFile() throws IOException {
        String admin;
        String other;
        try (TestNode node = TestNode.in(folder)) {
            admin = node.key("admin");
            other = node.newTenant().key();
        }

        assertThat(Disk.filesWith(admin.substring(admin.indexOf('.')), folder))
                .containsExactly(folder.resolve("keys/admin.key"));
        assertThat(Disk.filesWith(other.substring(other.indexOf('.')), folder)).isEmpty();
    }

    @Test
    void aFirstStartThatFailsBeforeItsCommitIsFinishedByTheNext() {
        CommitHooks hooks = new CommitHooks();
        hooks.beforeCommit = () -> {
            throw new IllegalStateException("crash");
        };
        assertThatThrownBy(() -> LedgerNode.open(NodeSettings.in(folder).withDataSourceWrapper(hooks)))
                .hasMessage("crash");

        try (TestNode node = TestNode.in(folder)) {
            assertThat(node.node().authenticate(node.key("admin")).tenant()).isEqualTo("default");
            assertThat(node.node().authenticate(node.key("agent")).tenant()).isEqualTo("default");
        }
    }

    @Test
    void migrationsThatH2RanButDidNotRecordBeforeACrashAreRunAgain() {
        try (TestNode node = TestNode.in(folder)) {
            new Notes(node.admin()).write("Prefers tea");
            assertThat(node.node()
                            .database()
                            .sql()
                            .update("DELETE FROM \"flyway_schema_history\" WHERE \"version\" IS NOT NULL"))
                    .isPositive();

            node.restart();

            assertThat(new Notes(node.admin()).recalled()).containsExactly("Prefers tea");
        }
    }

    @Test
    void aNewDatabaseDoesNotDestroyTheKeysOfAnOldOne() throws IOException {
        String old;
        try (TestNode node = TestNode.in(folder.resolve("old"))) {
            old = node.key("admin");
        }
        Path keys = folder.resolve("old/keys");

        LedgerNode.open(NodeSettings.in(folder.resolve("new")).withKeys(keys)).close();

        assertThat(Disk.filesWith(old, keys)).singleElement().asString().contains("admin.key.before-");
    }

    @Test
    void theSecretMustBeTheOneThatTheDatabaseWasMadeWith() throws IOException {
        NodeSettings settings = NodeSettings.in(folder);
        LedgerNode.open(settings).close();
        Path file = folder.resolve("keys/server.secret");
        String secret = Files.readString(file).strip();

        Files.delete(file);
        assertThatThrownBy(() -> LedgerNode.open(settings)).hasMessageContaining(file + " is missing");
        assertThat(file).doesNotExist();
        Files.writeString(file, KeyFolder.newSecret());
        assertThatThrownBy(() -> LedgerNode.open(settings))
                .hasMessageContaining(file + " is the secret of another ledger");
        Files.writeString(file, secret.substring(1));
        assertThatThrownBy(() -> LedgerNode.open(settings)).hasMessageContaining(file + " is damaged");

        Files.writeString(file, "\uFEFF" + secret.toUpperCase(Locale.ROOT) + " \r\n\r\n");
        LedgerNode.open(settings).close();
    }

    @Test
    void anUnusableFolderOrDatabaseIsNamedWithoutItsPassword() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));
        assertThatThrownBy(() -> LedgerNode.open(NodeSettings.in(file)))
                .hasMessageContaining("the data folder " + file + " is not usable");
        assertThatThrownBy(() -> LedgerNode.open(NodeSettings.in(folder.resolve("a;b"))))
                .hasMessageContaining("semicolon");
        assertThatThrownBy(() -> LedgerNode.open(
                        NodeSettings.in(folder).withDatabase("postgres://ana:hunter2@db.invalid/ledger")))
                .hasMessageContaining("must start with jdbc:postgresql:")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> LedgerNode.open(
                        NodeSettings.in(folder).withDatabase("jdbc:postgresql://ana:hunter2@db.invalid/ledger")))
                .hasMessageContaining("?user=NAME&password=SECRET")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> LedgerNode.open(NodeSettings.in(folder)
                        .withDatabase("jdbc:h2:file:" + folder + "/none;IFEXISTS=TRUE;PASSWORD=hunter2")))
                .hasMessageContaining("/none cannot be opened")
                .hasMessageNotContaining("hunter2");
    }
}
