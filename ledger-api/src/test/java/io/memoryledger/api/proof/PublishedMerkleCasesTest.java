package io.memoryledger.api.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The RFC 6962 cases of transparency-dev/merkle (Apache-2.0). */
class PublishedMerkleCasesTest {
    private Path cases;

    @BeforeEach
    void findCases() {
        String data = System.getProperty("ledger.data", "");
        assumeFalse(data.isEmpty(), "Skipped: the property ledger.data is not set");
        cases = Path.of(data, "merkle");
    }

    @Test
    void rootsMatchAtEachSize() {
        JsonNode roots = JsonMapper.shared().readTree(cases.resolve("roots.json"));
        CompactRange tree = CompactRange.empty();
        for (int size = 0; size <= 8; size++) {
            if (size > 0) {
                String leaf = roots.get("leaf_inputs_hex").get(size - 1).asString();
                tree.append(Hash.ofLeaf(HexFormat.of().parseHex(leaf)));
            }
            assertThat(HexFormat.of().formatHex(tree.root().bytes()))
                    .isEqualTo(roots.get("root_hex_by_tree_size").get(size).asString());
        }
    }

    @Test
    void everyInclusionCaseGetsItsVerdict() throws IOException {
        checkAll(
                "inclusion",
                c -> ProofVerifier.verifyInclusion(
                        number(c, "leafIdx"),
                        number(c, "treeSize"),
                        hash(c.get("leafHash")),
                        proof(c),
                        hash(c.get("root"))));
    }

    @Test
    void everyConsistencyCaseGetsItsVerdict() throws IOException {
        checkAll(
                "consistency",
                c -> ProofVerifier.verifyConsistency(
                        number(c, "size1"), number(c, "size2"), proof(c), hash(c.get("root1")), hash(c.get("root2"))));
    }

    private void checkAll(String folder, Consumer<JsonNode> verify) throws IOException {
        try (Stream<Path> walk = Files.walk(cases.resolve(folder))) {
            List<Path> files = walk.filter(Files::isRegularFile).toList();
            assertThat(files).isNotEmpty();
            for (Path file : files) {
                JsonNode c = JsonMapper.shared().readTree(file);
                var failure = catchThrowableOfType(VerificationException.class, () -> verify.accept(c));
                assertThat(failure != null)
                        .as("%s", file)
                        .isEqualTo(c.get("wantErr").asBoolean());
            }
        }
    }

    // The cases use unsigned 64-bit numbers, of which the largest become negative here.
    private static long number(JsonNode c, String field) {
        return c.get(field).bigIntegerValue().longValue();
    }

    private static Hash hash(JsonNode base64) {
        return Hash.fromBase64(base64.isNull() ? "" : base64.asString());
    }

    private static List<Hash> proof(JsonNode c) {
        return c.get("proof").valueStream().map(PublishedMerkleCasesTest::hash).toList();
    }
}
