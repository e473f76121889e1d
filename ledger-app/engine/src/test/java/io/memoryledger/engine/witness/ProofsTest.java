package io.memoryledger.engine.witness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.model.Proof;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.CompactRange;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.api.proof.Origin;
import io.memoryledger.api.proof.ProofVerifier;
import io.memoryledger.api.proof.VerifierKey;
import io.memoryledger.api.query.GetCheckpoint;
import io.memoryledger.api.query.GetConsistencyProof;
import io.memoryledger.api.query.GetInclusionProof;
import io.memoryledger.api.query.GetVerification;
import io.memoryledger.api.query.ListEventContents;
import io.memoryledger.api.query.ListEvents;
import io.memoryledger.engine.node.Tenant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProofsTest {
    private static TestInstallation installation;

    @BeforeAll
    static void start(@TempDir Path folder) {
        installation = new TestInstallation(folder);
    }

    @AfterAll
    static void stop() {
        installation.close();
    }

    @Test
    void proofsVerifyAtEverySizeAroundTheStoredSubtrees() {
        TestTenant client = installation.newTenant("proofs");
        client.notes(780);
        CompactRange tree = CompactRange.empty();
        List<Hash> leaves = new ArrayList<>();
        List<Hash> roots = new ArrayList<>(List.of(Hash.EMPTY_ROOT));
        for (ListEvents.Entry event : client.events(0)) {
            Hash leaf = Hash.ofLeaf(Base64.getDecoder().decode(event.leaf()));
            leaves.add(leaf);
            tree.append(leaf);
            roots.add(tree.root());
        }

        assertThat(client.checkpoint().root()).isEqualTo(tree.root());
        List<Integer> sizes = List.of(1, 2, 255, 256, 257, 512, 768, leaves.size());
        for (int size : sizes) {
            for (int earlier : sizes.subList(0, sizes.indexOf(size) + 1)) {
                ProofVerifier.verifyInclusion(
                        earlier - 1,
                        size,
                        leaves.get(earlier - 1),
                        hashes(client.call(new GetInclusionProof(earlier - 1L, (long) size))),
                        roots.get(size));
                ProofVerifier.verifyConsistency(
                        earlier,
                        size,
                        hashes(client.call(new GetConsistencyProof((long) earlier, (long) size))),
                        roots.get(earlier),
                        roots.get(size));
            }
        }
    }

    @Test
    void aProofOutOfRangeIsAnInvalidRequest() {
        TestTenant client = installation.newTenant("range");

        assertThat(Stream.of(
                                new GetInclusionProof(2L, 2L),
                                new GetInclusionProof(0L, 3L),
                                new GetInclusionProof(0L, 0L),
                                new GetInclusionProof(-1L, 2L),
                                new GetInclusionProof(null, 2L),
                                new GetConsistencyProof(0L, 2L),
                                new GetConsistencyProof(2L, 1L),
                                new GetConsistencyProof(1L, 3L),
                                new ListEventContents(0L, 3L))
                        .map(client::refusal))
                .containsOnly(RefusalCode.INVALID_REQUEST);
    }

    @Test
    void aChangeIsSignedSoonWithoutAnyoneAsking() throws IOException {
        TestTenant client = installation.newTenant("../soon /ü");
        VerifierKey key = client.verifier();
        client.note("green tea");
        Path kept = TestInstallation.list(installation.settings().witness().resolve("tenants")).stream()
                .filter(folder -> folder.toString().contains("___soon"))
                .findFirst()
                .orElseThrow();

        await().until(() -> Checkpoint.verify(Files.readString(kept.resolve("checkpoint")), key)
                        .size()
                == client.events(0).size());
        await().until(() -> installation
                        .settings()
                        .meters()
                        .get("ledger.checkpoint.age.seconds")
                        .gauge()
                        .value()
                == 0);
        assertThat(client.call(new GetCheckpoint())).isEqualTo(Files.readString(kept.resolve("checkpoint")));
        assertThat(Origin.parse(client.call(new GetVerification()).origin()).tenant())
                .isEqualTo("../soon /ü");
    }

    @Test
    void aLoadHashesOnlyTheNewestEventsAndAnOlderEditNeverGivesAProof() {
        TestTenant client = installation.newTenant("large");
        client.notes(4_700);
        Checkpoint before = client.checkpoint();
        Tenant tenant = installation.node().tenant("large");
        tenant.evict();
        byte[] edited = new String(tenant.leaves(9, 1).get(0), UTF_8)
                .replace("\"share\":false", "\"share\":true")
                .getBytes(UTF_8);
        tenant.events()
                .sql()
                .update(
                        "UPDATE events SET leaf = ? WHERE place = ?",
                        edited,
                        tenant.row().place(9));

        assertThat(client.call(new GetVerification()).rehashedFrom()).isEqualTo(512);
        assertThat(client.checkpoint()).isEqualTo(before);
        assertThat(client.refusal(new GetInclusionProof(9L, before.size()))).isEqualTo(RefusalCode.UNAVAILABLE);
        assertThat(client.refusal(new GetInclusionProof(4_000L, before.size()))).isNull();
    }

    @Test
    void storedHashesThatAreWrongOrMissingAreComputedAgain() {
        TestTenant client = installation.newTenant("hashes");
        client.notes(4_400);
        Checkpoint before = client.checkpoint();
        Tenant tenant = installation.node().tenant("hashes");

        for (String damage : List.of(
                "UPDATE subtrees SET hash = HASH('SHA-256', hash)",
                "UPDATE subtrees SET hash = X'00'",
                "DELETE FROM subtrees")) {
            tenant.evict();
            assertThat(tenant.events()
                            .sql()
                            .update(damage + " WHERE tenant = ?", tenant.row().number()))
                    .isPositive();
            assertThat(client.checkpoint()).isEqualTo(before);
        }
    }

    private static List<Hash> hashes(Proof proof) {
        return proof.proof().stream().map(Hash::fromBase64).toList();
    }
}
