package io.memoryledger.engine.check;

import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.TenantReader;
import io.memoryledger.engine.index.RecallIndexes;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.projections.recall.IndexDigests;
import io.memoryledger.projections.recall.IndexFollower;
import io.memoryledger.projections.recall.StoredVectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.util.FileSystemUtils;

/** Compares a tenant's recall index with one that is built afresh. It works on a copy, since opening one mends it. */
final class IndexCheck {
    private IndexCheck() {}

    static void compare(EventTable log, TenantState state, NodeSettings settings, Consumer<String> findings)
            throws IOException {
        Path indexes = settings.data().resolve("index");
        Path folder = indexes.resolve(Integer.toString(log.tenant().number()));
        if (!IndexDigests.isCommitted(folder)) {
            return;
        }
        LedgerView view = new LedgerView(state, log.contents(), state.lastEventAt());
        TenantReader reader = new TenantReader() {
            @Override
            public <T> T read(Function<LedgerView, T> question) {
                return question.apply(view);
            }
        };
        // Among the indexes, so that the next start also removes the text that an interrupted check leaves behind.
        Path scratch = Files.createTempDirectory(indexes, RecallIndexes.SCRATCH);
        try {
            FileSystemUtils.copyRecursively(folder, scratch.resolve("stored"));
            try (IndexFollower stored = new IndexFollower(scratch.resolve("stored"), reader, log, StoredVectors.NONE);
                    IndexFollower fresh =
                            new IndexFollower(scratch.resolve("fresh"), reader, log, StoredVectors.NONE)) {
                if (stored.position() == 0) {
                    findings.accept("its recall index " + folder + " is damaged, or was built from other events");
                    return;
                }
                report(digests(stored), digests(fresh), findings);
            }
        } finally {
            FileSystemUtils.deleteRecursively(scratch);
        }
    }

    private static Map<String, Long> digests(IndexFollower follower) throws IOException {
        follower.followTo(follower.head(), position -> {});
        return follower.index().digests();
    }

    private static void report(Map<String, Long> stored, Map<String, Long> expected, Consumer<String> findings) {
        expected.forEach((memory, digest) -> {
            Long found = stored.remove(memory);
            if (!digest.equals(found)) {
                findings.accept(
                        "its recall index " + (found == null ? "lacks" : "differs in") + " the memory " + memory);
            }
        });
        stored.keySet()
                .forEach(memory ->
                        findings.accept("its recall index has " + memory + ", which was erased or never written"));
    }
}
