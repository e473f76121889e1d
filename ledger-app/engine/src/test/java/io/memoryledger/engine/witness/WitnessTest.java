package io.memoryledger.engine.witness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.CompactRange;
import io.memoryledger.api.query.GetCheckpoint;
import io.memoryledger.api.query.GetPolicy;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.node.TestNode;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.store.StorageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
        try (TestInstallation site = new TestInstallation(folder)) {
            TestTenant acme = site.newTenant("acme");
            String poison = acme.note("marker-7");
            site.close();
            TestInstallation.copy(site.settings().data(), folder.resolve("older"));
            acme.quarantine(Items.ofMemories(poison));
            site.newTenant("later");
            site.close();
            TestInstallation.copy(folder.resolve("older"), site.settings().data());

            assertThatThrownBy(acme::recalled)
                    .hasMessageContaining("has 4 of the 7 events")
                    .hasMessageContaining("ledger restore");
            assertThatThrownBy(() -> site.newTenant("later")).hasMessageContaining("has 0 of the 2 events");
            assertThatThrownBy(site::backup).hasMessageContaining("tenant acme cannot be backed up");
            assertThat(site.admin().recalled()).isEmpty();
            assertThat(site.differences()).anyMatch(line -> line.contains("the tenant later-"));

            site.loseDatabase(TestDatabase.H2);
            assertThatThrownBy(site::node).hasMessageContaining("has 0 of the").hasMessageContaining("ledger restore");
        }
    }

    @Test
    void twoDatabasesThatShareAWitnessNeverGetConflictingCheckpoints() throws IOException {
        try (TestInstallation site = new TestInstallation(folder)) {
            TestTenant first = site.admin();
            site.close();
            TestInstallation.copy(site.settings().data(), folder.resolve("twin"));
            try (TestNode twin = new TestNode(NodeSettings.in(folder.resolve("twin"))
                    .withKeys(site.settings().keys())
                    .withWitness(site.settings().witness()))) {
                TestTenant second = new TestTenant(twin.admin());
                second.checkpoint();
                first.note("one history");
                Checkpoint signed = first.checkpoint();
                second.call(
                        new WriteMemories(second.session(), List.of(Write.note("another"), Write.note("and longer"))));

                await().until(() -> second.refusal(new GetPolicy()) == RefusalCode.UNAVAILABLE);
                assertThatThrownBy(second::checkpoint).hasMessageContaining("do not hash to the root");
                assertThat(first.checkpoint()).isEqualTo(signed);
            }
        }
    }

    @Test
    void aSafeguardAndItsRetryAreAcknowledgedOnlyOnceTheWitnessHasIt() throws IOException {
        try (TestInstallation site = new TestInstallation(folder)) {
            TestTenant desk = site.admin();
            String poison = desk.note("marker-7");
            Path backup = site.backup();
            Path tenants = site.settings().witness().resolve("tenants");
            OpenIncident open = new OpenIncident(Roots.of(Items.ofMemories(poison)), "a drill", false);
            Files.move(tenants, folder.resolve("unplugged"));
            Files.createFile(tenants);

            assertThat(desk.refusal(open)).isEqualTo(RefusalCode.UNAVAILABLE);
            assertThat(desk.refusal(open)).isEqualTo(RefusalCode.UNAVAILABLE);
            Files.delete(tenants);
            Files.move(folder.resolve("unplugged"), tenants);
            assertThat(desk.call(open).changed()).isZero();

            restoreWithTheWitnessAsItIsNow(site, backup, TestDatabase.H2);
            assertThat(desk.status(poison)).isEqualTo(Status.QUARANTINED);
        }
    }

    @Test
    void aWitnessWhoseStorageIsUnmountedIsNotStartedAgainInItsPlace() throws IOException {
        try (TestInstallation site = new TestInstallation(folder)) {
            TestTenant desk = site.admin();
            String poison = desk.note("marker-7");
            Path backup = site.backup();
            Path witness = site.settings().witness();
            OpenIncident open = new OpenIncident(Roots.of(Items.ofMemories(poison)), "a drill", false);

            Files.move(witness, folder.resolve("unmounted"));
            Files.createDirectory(witness);
            desk.note("green tea");
            assertThat(desk.refusal(open)).isEqualTo(RefusalCode.UNAVAILABLE);
            assertThat(desk.refusal(open)).isEqualTo(RefusalCode.UNAVAILABLE);
            assertThat(desk.refusal(new GetCheckpoint())).isEqualTo(RefusalCode.UNAVAILABLE);
            assertThat(witness).isEmptyDirectory();

            Files.delete(witness);
            Files.move(folder.resolve("unmounted"), witness);
            desk.call(open);
            restoreWithTheWitnessAsItIsNow(site, backup, TestDatabase.H2);
            assertThat(desk.status(poison)).isEqualTo(Status.QUARANTINED);
        }
    }

    @Test
    void aNewWitnessIsStartedOnlyOnceEveryOtherNodeHasStopped() {
        try (TestInstallation site = new TestInstallation(folder, TestDatabase.POSTGRESQL)) {
            String memory = site.admin().note("marker-7");
            Path mistyped = folder.resolve("witnes");
            NodeSettings second = TestDatabase.besides(site.settings(), folder.resolve("second"))
                    .withWitness(mistyped);

            assertThatThrownBy(() -> new TestNode(second).close())
                    .hasMessageContainingAll(mistyped.toString(), "other nodes are running");
            assertThat(mistyped).doesNotExist();

            site.close();
            // PostgreSQL ends a session a moment after its connection is closed.
            try (TestNode alone = await().pollInSameThread()
                    .ignoreException(StorageException.class)
                    .until(() -> new TestNode(second), node -> true)) {
                assertThat(new TestTenant(alone.admin()).status(memory)).isEqualTo(Status.ACTIVE);
            }
        }
    }

    @Test
    void aRetryAtAnotherNodeJournalsWhatTheFirstCommittedBeforeItFailed() throws IOException {
        try (TestInstallation site = new TestInstallation(folder, TestDatabase.POSTGRESQL)) {
            TestTenant desk = site.admin();
            String poison = desk.note("marker-7");
            Path backup = site.backup();
            OpenIncident open = new OpenIncident(Roots.of(Items.ofMemories(poison)), "a drill", false);
            // What this node tells its witness is lost, as if it had died just after its commit.
            TestInstallation.copy(site.settings().witness(), folder.resolve("lost"));
            try (TestNode doomed = new TestNode(TestDatabase.besides(site.settings(), folder.resolve("doomed"))
                    .withWitness(folder.resolve("lost")))) {
                doomed.admin().call(open);
            }

            assertThat(desk.call(open).changed()).isZero();
            restoreWithTheWitnessAsItIsNow(site, backup, TestDatabase.POSTGRESQL);
            assertThat(desk.status(poison)).isEqualTo(Status.QUARANTINED);
        }
    }

    @Test
    void nodesThatRaceSignOneHistoryAndJournalEachSafeguardOnce() throws IOException {
        try (TestInstallation site = new TestInstallation(folder, TestDatabase.POSTGRESQL)) {
            TestTenant first = site.admin();
            Path backup = site.backup();
            try (TestNode other = new TestNode(TestDatabase.besides(site.settings(), folder.resolve("other")))) {
                List<CompletableFuture<List<Checkpoint>>> races = Stream.of(
                                first, new TestTenant(other.admin()), first, new TestTenant(other.admin()))
                        .map(desk -> CompletableFuture.supplyAsync(() -> IntStream.range(0, 10)
                                .mapToObj(round -> {
                                    desk.call(new SetPolicy(
                                            Policy.parse("{\"trustedChannels\": [\"" + UUID.randomUUID() + "\"]}")));
                                    return desk.checkpoint();
                                })
                                .toList()))
                        .toList();
                List<Checkpoint> signed =
                        races.stream().flatMap(race -> race.join().stream()).toList();
                StoredTree tree = new StoredTree(site.node().tenant("default").events());

                assertThat(signed).allMatch(checkpoint -> CompactRange.load(tree, checkpoint.size())
                        .root()
                        .equals(checkpoint.root()));
            }
            assertThat(site.restore(backup, TestDatabase.H2).get("default").reapplied())
                    .isEqualTo(40);
        }
    }

    @Test
    void aNodeThatWasFrozenCannotPutAnOlderCheckpointInPlace() throws IOException {
        try (TestInstallation site = new TestInstallation(folder)) {
            site.node();
            ServerSecret secret = site.node().secret();
            site.close();
            try (WitnessFolder witness = WitnessFolder.takeOver(
                    site.settings().witness(), new KeyFolder(site.settings().keys()), secret)) {
                TenantFolder tenant = witness.of("default");
                Attestation stale = tenant.newest().orElseThrow();
                Attestation next = tenant.advance(stale, stale.checkpoint(), List.of(), Instant.EPOCH)
                        .orElseThrow();
                assertThat(tenant.advance(stale, stale.checkpoint(), List.of(), Instant.EPOCH))
                        .isEmpty();
                Attestation last = tenant.advance(next, next.checkpoint(), List.of(), Instant.EPOCH)
                        .orElseThrow();

                assertThat(tenant.advance(stale, stale.checkpoint(), List.of(), Instant.EPOCH))
                        .isEmpty();
                assertThat(tenant.newest()).contains(last);
                assertThatThrownBy(site::node).hasMessageContaining("in use by a restore or a check");
            }
        }
    }

    @Test
    void aLostWitnessStartsAgainFromTheEventsButALostSigningKeyStopsTheStart() throws IOException {
        try (TestInstallation site = new TestInstallation(folder)) {
            TestTenant desk = site.admin();
            String poison = desk.note("marker-7");
            Path backup = site.backup();
            desk.quarantine(Items.ofMemories(poison));
            site.close();
            FileSystemUtils.deleteRecursively(site.settings().witness());
            desk.checkpoint();

            site.restore(backup, TestDatabase.H2);
            assertThat(desk.status(poison)).isEqualTo(Status.QUARANTINED);

            site.close();
            Files.delete(site.settings().keys().resolve("signing.key"));
            assertThatThrownBy(site::node).hasMessageContaining("signing.key is missing");
        }
    }

    /** A node signs once more as it stops, which a crash would not let it do. */
    private void restoreWithTheWitnessAsItIsNow(TestInstallation site, Path backup, TestDatabase database)
            throws IOException {
        TestInstallation.copy(site.settings().witness(), folder.resolve("at-the-crash"));
        site.close();
        TestInstallation.copy(folder.resolve("at-the-crash"), site.settings().witness());
        site.restore(backup, database);
    }
}
