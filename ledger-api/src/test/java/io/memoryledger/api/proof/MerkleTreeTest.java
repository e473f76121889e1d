package io.memoryledger.api.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MerkleTreeTest {
    private final Random random = new Random(6962);
    private final Map<String, Hash> subtrees = new HashMap<>();
    private final SubtreeHashes stored = (level, index) -> subtrees.get(level + "/" + index);
    private final List<Hash> leaves = new ArrayList<>();

    @Test
    void rootsAndProofsAgreeWithTheRecursiveDefinitionAtEverySize() {
        CompactRange tree = CompactRange.empty();
        for (int size = 1; size <= 140; size++) {
            grow(tree);
            Hash root = naiveRoot(leaves);
            assertThat(tree.root()).isEqualTo(root);
            for (int round = 0; round < 3; round++) {
                int index = random.nextInt(size);
                List<Hash> inclusion = Proofs.inclusion(stored, index, size);
                assertThat(inclusion).isEqualTo(naiveInclusion(index, leaves));
                ProofVerifier.verifyInclusion(index, size, leaves.get(index), inclusion, root);

                List<Hash> consistency = Proofs.consistency(stored, index + 1, size);
                assertThat(consistency).isEqualTo(naiveConsistency(index + 1, leaves, true));
                Hash earlier = naiveRoot(leaves.subList(0, index + 1));
                ProofVerifier.verifyConsistency(index + 1, size, consistency, earlier, root);
            }
            tree = CompactRange.load(stored, size);
            assertThat(tree.root()).isEqualTo(root);
        }
    }

    @Test
    void appendingToACopyLeavesTheOriginal() {
        CompactRange tree = CompactRange.empty();
        grow(tree);
        grow(tree.copy());
        assertThat(tree.root()).isEqualTo(leaves.get(0));
    }

    @Test
    void aFailedProofGivesTheExpectedAndActualRoots() {
        Hash leaf = Hash.ofLeaf(new byte[0]);
        assertThatThrownBy(() -> ProofVerifier.verifyInclusion(0, 1, leaf, List.of(), Hash.EMPTY_ROOT))
                .hasMessageEndingWith("expected " + Hash.EMPTY_ROOT + ", found " + leaf);
    }

    private void grow(CompactRange tree) {
        byte[] leaf = new byte[random.nextInt(40)];
        random.nextBytes(leaf);
        leaves.add(Hash.ofLeaf(leaf));
        for (Subtree subtree : tree.append(Hash.ofLeaf(leaf))) {
            assertThat(subtrees.put(subtree.level() + "/" + subtree.index(), subtree.hash()))
                    .isNull();
        }
    }

    private static Hash naiveRoot(List<Hash> tree) {
        return tree.size() == 1 ? tree.get(0) : Hash.ofNode(naiveRoot(left(tree)), naiveRoot(right(tree)));
    }

    private static List<Hash> naiveInclusion(int index, List<Hash> tree) {
        if (tree.size() == 1) {
            return List.of();
        }
        int split = left(tree).size();
        return index < split
                ? plusRoot(naiveInclusion(index, left(tree)), right(tree))
                : plusRoot(naiveInclusion(index - split, right(tree)), left(tree));
    }

    private static List<Hash> naiveConsistency(int size, List<Hash> tree, boolean known) {
        if (size == tree.size()) {
            return known ? List.of() : List.of(naiveRoot(tree));
        }
        int split = left(tree).size();
        return size <= split
                ? plusRoot(naiveConsistency(size, left(tree), known), right(tree))
                : plusRoot(naiveConsistency(size - split, right(tree), false), left(tree));
    }

    private static List<Hash> plusRoot(List<Hash> proof, List<Hash> sibling) {
        List<Hash> longer = new ArrayList<>(proof);
        longer.add(naiveRoot(sibling));
        return longer;
    }

    private static List<Hash> left(List<Hash> tree) {
        int split = 1;
        while (split * 2 < tree.size()) {
            split *= 2;
        }
        return tree.subList(0, split);
    }

    private static List<Hash> right(List<Hash> tree) {
        return tree.subList(left(tree).size(), tree.size());
    }
}
