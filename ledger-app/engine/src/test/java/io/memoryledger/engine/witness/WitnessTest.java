package io.memoryledger.engine.witness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.CompactRange;
import io.memoryledger.api.query.GetCheckpoint;
import io.memoryledger.api.query.GetPolicy;
import io.memoryledger.engine.node.CommitHooks;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.NodeTuning;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.node.TestNode;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.store.StorageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

class WitnessTest {
    @TempDir
    Path folder;

    @Test
    void anOlderCopyOfTheDatabaseIsNotServedWhileOtherTenantsAre() throws IOException {
        try (TestInstallation installation = new TestInstallation(folder)) {
            TestTenant acme = installation.newTenant("acme");
            String poison = acme.note("marker-7");
            long older = acme.checkpoint().size();
            installation.close();
            TestInstallation.copy(installation.settings().data(), folder.resolve("older"));
            acme.quarantine(Items.ofMemories(poison));
            installation.newTenant("later");
            installation.close();
            TestInstallation.copy(
                    folder.resolve("older"), installation.settings().data());

            assertThatThrownBy(acme::recalled)
                    .hasMessageContaining("has %d of the %d events", older, older + 4)
                    .hasMessageContaining("ledger restore");
            assertThatThrownBy(() -> installation.newTenant("later")).hasMessageContaining("has 0 of the 2 events");
            assertThatThrownBy(installation::backup).hasMessageContaining("tenant acme cannot be backed up");
            assertThat(installation.admin().recalled()).isEmpty();
            assertThat(installation.differences()).anyMatch(line -> line.contains("the tenant later-"));

            installation.loseDatabase(TestDatabase.H2);
            assertThatThrownBy(installation::node)
                    .hasMessageContaining("has 0 of the")
                    .hasMessageContaining("ledger restore");
        }
    }

    @Test
    void twoDatabasesThatShareAWitnessNeverGetConflictingCheckpoints() throws IOException {
        try (TestInstallation installation = new TestInstallation(folder)) {
            TestTenant first = installation.admin();
            installation.close();
            TestInstallation.copy(installation.settings().data(), folder.resolve("twin"));
            try (TestNode twin = new TestNode(NodeSettings.in(folder.resolve("twin"))
                    .withKeys(installation.settings().keys())
                    .withWitness(installation.settings().witness()))) {
                TestTenant second = new TestTenant(twin.admin());
                second.checkpoint();
                first.note("one history");
                Checkpoint signed = first.checkpoint();
                second.refusal(OpenSession.of("ana"));
                await().until(() -> second.refusal(new GetPolicy()) == RefusalCode.UNAVAILABLE);

                assertThatThrownBy(second::checkpoint).hasMessageContaining("its witness's checkpoint");
                assertThat(first.checkpoint()).isEqualTo(signed);
            }
        }
    }

    @Test
    void aCallAndItsRetryAreAcknowledgedOnlyOnceTheWitnessHasIt() throws IOException {
        try (TestInstallation installation = new TestInstallation(folder)) {
            TestTenant client = installation.admin();
            String poison = client.note("marker-7");
            Path backup = installation.backup();
            Path tenants = installation.settings().witness().resolve("tenants");
            OpenIncident open = new OpenIncident(Roots.of(Items.ofMemories(poison)), "a drill", false);
            Files.move(tenants, folder.resolve("unplugged"));
            Files.createFile(tenants);

            assertThat(client.refusal(open)).isEqualTo(RefusalCode.UNAVAILABLE);
            assertThat(client.refusal(open)).isEqualTo(RefusalCode.UNAVAILABLE);
            Files.delete(tenants);
            Files.move(folder.resolve("unplugged"), tenants);
            assertThat(client.call(open).changed()).isZero();

            restoreWithTheWitnessAsItIsNow(installation, backup, TestDatabase.H2);
            assertThat(client.status(poison)).isEqualTo(Status.QUARANTINED);
        }
    }

    @Test
    void aWitnessWhoseStorageIsUnmountedIsNotStartedAgainInItsPlace() throws IOException {
        try (TestInstallation installation = new TestInstallation(folder)) {
            TestTenant client = installation.admin();
            String poison = client.note("marker-7");
            Path backup = installation.backup();
            Path witness = installation.settings().witness();
            OpenIncident open = new OpenIncident(Roots.of(Items.ofMemories(poison)), "a drill", false);

            Files.move(witness, folder.resolve("unmounted"));
            Files.createDirectory(witness);
            assertThat(client.refusal(OpenSession.of("ana"))).isEqualTo(RefusalCode.UNAVAILABLE);
            assertThat(client.refusal(open)).isEqualTo(RefusalCode.UNAVAILABLE);
            assertThat(client.refusal(open)).isEqualTo(RefusalCode.UNAVAILABLE);
            assertThat(client.refusal(new GetCheckpoint())).isEqualTo(RefusalCode.UNAVAILABLE);
            assertThat(witness).isEmptyDirectory();

            Files.delete(witness);
            Files.move(folder.resolve("unmounted"), witness);
            client.call(open);
            restoreWithTheWitnessAsItIsNow(installation, backup, TestDatabase.H2);
            assertThat(client.status(poison)).isEqualTo(Status.QUARANTINED);
        }
    }

    @Test
    void aNewWitnessIsStartedOnlyOnceEveryOtherNodeHasStopped() {
        try (TestInstallation installation = new TestInstallation(folder, TestDatabase.POSTGRESQL)) {
            String memory = installation.admin().note("marker-7");
            Path mistyped = folder.resolve("witnes");
            NodeSettings second = TestDatabase.besides(installation.settings(), folder.resolve("second"))
                    .withWitness(mistyped);

            assertThatThrownBy(() -> new TestNode(second).close())
                    .hasMessageContainingAll(mistyped.toString(), "other nodes are running");
            assertThat(mistyped).doesNotExist();

            installation.close();
            // PostgreSQL ends a session a moment after its connection is closed.
            try (TestNode alone = await().pollInSameThread()
                    .ignoreException(StorageException.class)
                    .until(() -> new TestNode(second), node -> true)) {
                assertThat(new TestTenant(alone.admin()).status(memory)).isEqualTo(Status.ACTIVE);
            }
        }
    }

    @Test
    void aNodeWithACopyOfTheWitnessOrItsOwnIsRefusedWhileAnotherRuns() throws IOException {
        try (TestInstallation installation = new TestInstallation(folder, TestDatabase.POSTGRESQL)) {
            installation.admin().checkpoint();
            NodeSettings second = TestDatabase.besides(installation.settings(), folder.resolve("second"))
                    .withTuning(NodeTuning.DEFAULT.withHoldTimeout(Duration.ofSeconds(1)));
            NodeSettings byDefault = NodeSettings.in(second.data())
                    .withDatabase(second.database().url())
                    .withKeys(second.keys())
                    .withTuning(second.tuning());
            assertThatThrownBy(() -> new TestNode(byDefault).close()).hasMessageContaining("there is no witness in");

            for (NodeSettings apart : List.of(byDefault, second.withWitness(folder.resolve("copy")))) {
                TestInstallation.copy(installation.settings().witness(), apart.witness());
                assertThatThrownBy(() -> new TestNode(apart).close())
                        .hasMessageContainingAll(apart.witness().toString(), "not a copy");
            }
            new TestNode(second.withWitness(Files.createSymbolicLink(folder.resolve("link"), second.witness())))
                    .close();

            installation.close();
            FileSystemUtils.deleteRecursively(byDefault.witness());
            await().untilAsserted(() -> assertThatThrownBy(() -> new TestNode(byDefault).close())
                    .as("even while no other node runs")
                    .hasMessageContaining("has been used with one"));
        }
    }

    @Test
    void aRetryAtAnotherNodeWitnessesWhatTheFirstCommittedBeforeItFailed() throws IOException {
        try (TestInstallation installation = new TestInstallation(folder, TestDatabase.POSTGRESQL)) {
            TestTenant client = installation.admin();
            String poison = client.note("marker-7");
            Path backup = installation.backup();
            OpenIncident open = new OpenIncident(Roots.of(Items.ofMemories(poison)), "a drill", false);
            CommitHooks hooks = new CommitHooks();
            try (TestNode doomed = new TestNode(TestDatabase.besides(installation.settings(), folder.resolve("doomed"))
                    .withDataSourceWrapper(hooks))) {
                hooks.failAfterEachCommit();
                assertThat(new TestTenant(doomed.admin()).refusal(open)).isEqualTo(RefusalCode.UNAVAILABLE);
            }

            assertThat(client.call(open).changed()).isZero();

            restoreWithTheWitnessAsItIsNow(installation, backup, TestDatabase.POSTGRESQL);
            assertThat(client.status(poison)).isEqualTo(Status.QUARANTINED);
        }
    }

    @Test
    void eventsThatNoCheckpointCoversYetAreRestoredAndExposeARollback() throws IOException {
        try (TestInstallation installation = new TestInstallation(folder)) {
            TestTenant client = installation.admin();
            String poison = client.note("marker-7");
            Path backup = installation.backup();
            long older = client.checkpoint().size();
            String shortfall = "has %d of the %d events in its witness".formatted(older, older + 4);
            installation.close();
            Path tenant = TestInstallation.list(
                            installation.settings().witness().resolve("tenants"))
                    .get(0);
            TestInstallation.copy(installation.settings().data(), folder.resolve("older"));
            TestInstallation.copy(tenant, folder.resolve("unsigned"));
            client.quarantine(Items.ofMemories(poison));
            installation.close();
            TestInstallation.copy(tenant.resolve("events"), folder.resolve("unsigned/events"));
            TestInstallation.copy(folder.resolve("unsigned"), tenant);
            TestInstallation.copy(
                    folder.resolve("older"), installation.settings().data());

            assertThatThrownBy(client::recalled).hasMessageContaining(shortfall);
            assertThat(installation.differences()).anyMatch(line -> line.contains(shortfall));
            installation.restore(backup, TestDatabase.H2);
            assertThat(client.status(poison)).isEqualTo(Status.QUARANTINED);
        }
    }

    @Test
    void aWitnessThatIsPutBackUnderARunningNodeGetsTheEventsAgain() throws IOException {
        try (TestInstallation installation = new TestInstallation(folder)) {
            TestTenant client = installation.admin();
            String poison = client.note("marker-7");
            Path backup = installation.backup();
            Path tenants = installation.settings().witness().resolve("tenants");
            TestInstallation.copy(tenants, folder.resolve("older"));
            client.quarantine(Items.ofMemories(poison));
            client.checkpoint();
            TestInstallation.copy(folder.resolve("older"), tenants);

            assertThatThrownBy(client::session).hasMessageContaining("has lost what this node gave it");
            client.session();

            restoreWithTheWitnessAsItIsNow(installation, backup, TestDatabase.H2);
            assertThat(client.status(poison)).isEqualTo(Status.QUARANTINED);
        }
    }

    @Test
    void nodesThatRaceSignOneHistoryAndKeepEveryEvent() throws IOException {
        try (TestInstallation installation = new TestInstallation(folder, TestDatabase.POSTGRESQL)) {
            TestTenant first = installation.admin();
            Path backup = installation.backup();
            try (TestNode other =
                    new TestNode(TestDatabase.besides(installation.settings(), folder.resolve("other")))) {
                List<CompletableFuture<List<Checkpoint>>> races = Stream.of(
                                first, new TestTenant(other.admin()), first, new TestTenant(other.admin()))
                        .map(client -> CompletableFuture.supplyAsync(() -> IntStream.range(0, 10)
                                .mapToObj(round -> {
                                    client.call(new SetPolicy(
                                            Policy.parse("{\"trustedChannels\": [\"" + UUID.randomUUID() + "\"]}")));
                                    return client.checkpoint();
                                })
                                .toList()))
                        .toList();
                List<Checkpoint> signed =
                        races.stream().flatMap(race -> race.join().stream()).toList();
                StoredTree tree =
                        new StoredTree(installation.node().tenant("default").events());

                assertThat(signed).allMatch(checkpoint -> CompactRange.load(tree, checkpoint.size())
                        .root()
                        .equals(checkpoint.root()));
            }
            assertThat(installation
                            .restore(backup, TestDatabase.H2)
                            .get("default")
                            .recovered())
                    .isEqualTo(40);
        }
    }

    @Test
    void aNodeThatWasFrozenCannotPutAnOlderCheckpointInPlace() throws IOException {
        try (TestInstallation installation = new TestInstallation(folder)) {
            installation.node();
            ServerSecret secret = installation.node().secret();
            installation.close();
            try (WitnessFolder witness = WitnessFolder.takeOver(
                    installation.settings().witnessPlace(),
                    new KeyFolder(installation.settings().keys()),
                    secret)) {
                TenantFolder tenant = witness.of("default");
                Attestation stale = tenant.newest().orElseThrow();
                Attestation next =
                        tenant.advance(stale, stale.checkpoint(), Instant.EPOCH).orElseThrow();
                assertThat(tenant.advance(stale, stale.checkpoint(), Instant.EPOCH))
                        .isEmpty();
                Attestation last =
                        tenant.advance(next, next.checkpoint(), Instant.EPOCH).orElseThrow();

                assertThat(tenant.advance(stale, stale.checkpoint(), Instant.EPOCH))
                        .isEmpty();
                assertThat(tenant.newest()).contains(last);
                assertThatThrownBy(installation::node).hasMessageContaining("in use by a restore or a check");
            }
        }
    }

    @Test
    void aLostWitnessStartsAgainFromTheEventsButALostSigningKeyStopsTheStart() throws IOException {
        try (TestInstallation installation = new TestInstallation(folder)) {
            TestTenant client = installation.admin();
            String poison = client.note("marker-7");
            Path backup = installation.backup();
            client.quarantine(Items.ofMemories(poison));
            installation.close();
            FileSystemUtils.deleteRecursively(installation.settings().witness());
            client.checkpoint();

            installation.restore(backup, TestDatabase.H2);
            assertThat(client.status(poison)).isEqualTo(Status.QUARANTINED);

            installation.close();
            Files.delete(installation.settings().keys().resolve("signing.key"));
            assertThatThrownBy(installation::node).hasMessageContaining("signing.key is missing");
        }
    }

    /** A node signs once more as it stops, which a crash would not let it do. */
    private void restoreWithTheWitnessAsItIsNow(TestInstallation installation, Path backup, TestDatabase database)
            throws IOException {
        // The signer can replace a file in the middle of the copy.
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .ignoreException(NoSuchFileException.class)
                .until(() -> {
                    TestInstallation.copy(installation.settings().witness(), folder.resolve("at-the-crash"));
                    return true;
                });
        installation.close();
        TestInstallation.copy(
                folder.resolve("at-the-crash"), installation.settings().witness());
        installation.restore(backup, database);
    }
}
