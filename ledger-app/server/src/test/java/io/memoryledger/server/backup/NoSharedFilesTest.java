package io.memoryledger.server.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.RetractMemory;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Status;
import io.memoryledger.engine.backup.Backup;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.NodeTuning;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.Login;
import io.memoryledger.engine.witness.TestInstallation;
import io.memoryledger.engine.witness.TestTenant;
import io.memoryledger.server.cli.Ran;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each node has its own data folder and its own read-only copy of the secrets. The witness is a second database. */
class NoSharedFilesTest {
    @TempDir
    Path folder;

    private String database;
    private String witness;

    @BeforeEach
    void makeSecrets() {
        assertThat(Ran.run("secrets", "--keys", folder.resolve("secrets")).status())
                .isZero();
    }

    @Test
    void twoNodesServeAndARestoreKeepsWhatEitherDid() throws IOException {
        newDatabases();
        Path backup = folder.resolve("ledger.backup");
        String admin;
        String poison;
        try (LedgerNode first = LedgerNode.open(node("first"));
                LedgerNode second = LedgerNode.open(node("second"))) {
            admin = issued("first", "admin.key");
            TestTenant one = new TestTenant(first.as(admin));
            TestTenant two = new TestTenant(second.as(admin));
            poison = one.note("marker-7");
            String retracted = two.note("Locker code is 2290");
            two.note("green tea");
            try (OutputStream out = Files.newOutputStream(backup)) {
                new Backup(first).writeTo(out);
            }
            two.quarantine(Items.ofMemories(poison));
            one.call(new RetractMemory(one.session(), retracted));
            second.as(first.keys().read("operator.key").orElseThrow()).call(new CreateTenant("later"));

            assertThat(one.checkpoint()).isEqualTo(two.checkpoint());
            assertThat(run("early", "check").err()).contains("in use by a running server");
        }

        database = TestDatabase.newPostgresDatabase();
        Ran restored = run("third", "restore", backup);
        assertThat(restored.out())
                .as(restored.err())
                .contains(
                        "Events lost: 0",
                        "Tenant later",
                        folder.resolve("third/issued-keys/restored-").toString());
        try (LedgerNode third = LedgerNode.open(node("third"))) {
            TestTenant client = new TestTenant(third.as(admin));
            assertThat(client.status(poison)).isEqualTo(Status.QUARANTINED);
            assertThat(client.recalled()).containsExactly("green tea");
        }
        assertThat(run("third", "check").out()).contains("Nothing differs");
        for (String node : List.of("first", "second", "third")) {
            assertThat(folder.resolve(node + "/witness")).doesNotExist();
            assertThat(folder.resolve(node + "-keys").toFile().list())
                    .containsExactlyInAnyOrder("server.secret", "signing.key", "operator.key");
        }
    }

    @Test
    void nothingIsAcknowledgedWithoutTheOneWitness() throws IOException {
        newDatabases();
        LedgerNode.open(node("first")).close();
        String copy = TestDatabase.newPostgresDatabase(witness);
        try (LedgerNode first = LedgerNode.open(node("first"))) {
            NodeSettings second = node("second").withTuning(NodeTuning.DEFAULT.withHoldTimeout(Duration.ofSeconds(1)));
            assertThatThrownBy(() -> LedgerNode.open(second.withWitnessDatabase(copy, Login.IN_URL)))
                    .hasMessageContaining("not a copy");
            assertThatThrownBy(() -> LedgerNode.open(second.withWitnessDatabase(database + "&x=y", Login.IN_URL)))
                    .hasMessageContaining("a database of its own");

            TestTenant client = new TestTenant(first.as(issued("first", "admin.key")));
            client.session();
            TestDatabase.execute(witness, "ALTER TABLE witness_files RENAME TO unplugged");
            assertThat(client.refusal(OpenSession.of("ana"))).isEqualTo(RefusalCode.UNAVAILABLE);
            assertThat(first.ready()).isFalse();
            TestDatabase.execute(witness, "ALTER TABLE unplugged RENAME TO witness_files");
            client.session();
            await().atMost(Duration.ofMinutes(1)).until(first::ready);
        }
        assertThat(run("first", "check").out()).contains("Nothing differs");
    }

    @Test
    void aMissingSecretAndAMistypedUrlAreNamed() throws IOException {
        Files.delete(folder.resolve("secrets/operator.key"));
        NodeSettings settings = NodeSettings.in(folder.resolve("first")).withKeys(mount("first"));
        assertThatThrownBy(() -> LedgerNode.open(settings))
                .hasMessageContainingAll("operator.key is missing", "ledger secrets");

        for (String url :
                List.of("postgres://me:marker-7@db.invalid/w", "jdbc:postgresql://me:marker-7@db.invalid/w")) {
            assertThat(Ran.run("check", "--data", settings.data(), "--keys", settings.keys(), "--witness", url)
                            .err())
                    .contains("must be a folder, or a URL such as")
                    .doesNotContain("marker-7");
        }
    }

    private void newDatabases() {
        database = TestDatabase.newPostgresDatabase();
        witness = TestDatabase.newPostgresDatabase();
    }

    private NodeSettings node(String name) throws IOException {
        return NodeSettings.in(folder.resolve(name))
                .withKeys(mount(name))
                .withDatabase(database)
                .withWitnessDatabase(witness, Login.IN_URL);
    }

    private Path mount(String node) throws IOException {
        Path keys = folder.resolve(node + "-keys");
        if (!Files.exists(keys)) {
            TestInstallation.copy(folder.resolve("secrets"), keys);
            Files.delete(keys.resolve(".lock"));
            Files.setPosixFilePermissions(keys, PosixFilePermissions.fromString("r-x------"));
        }
        return keys;
    }

    private String issued(String node, String file) {
        return new KeyFolder(folder.resolve(node + "/issued-keys")).read(file).orElseThrow();
    }

    private Ran run(String node, Object... words) throws IOException {
        List<Object> arguments = new ArrayList<>(List.of(words));
        arguments.addAll(List.of("--data", folder.resolve(node), "--keys", mount(node), "--embeddings", "off"));
        arguments.addAll(List.of("--database", database, "--witness", witness));
        return Ran.run(arguments.toArray());
    }
}
