package io.memoryledger.engine.index;

import io.memoryledger.api.proof.Hash;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.projections.reading.LogSearch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A file in an index's folder that says up to which event the index is saved and free of erased words, and whether all
 * of that is embedded. With it and the bytes of the later events, work is found without loading the tenant.
 */
final class SavedProgress {
    private static final String FILE = "progress";
    private static final int LEAVES_PER_READ = 1_000;
    private static final Predicate<byte[]> ERASURE =
            LogSearch.mentions("ItemsErased").or(LogSearch.mentions("LedgerRestored"));
    private static final Predicate<byte[]> INDEXED = ERASURE.or(LogSearch.mentions("MemoryWritten"))
            .or(LogSearch.mentions("MemoryDerived"))
            .or(LogSearch.mentions("MemoryReviewed"));

    /** The first thing that an index has left to do. */
    enum Work {
        FOLLOW,
        EMBED,
        NONE
    }

    private record Saved(long size, String model) {}

    private final Path folder;
    private final EventTable log;
    private final @Nullable String model;
    private long searchedTo;

    SavedProgress(Path folder, EventTable log, @Nullable String model) {
        this.folder = folder;
        this.log = log;
        this.model = model;
    }

    /** It is not synced: a file that is lost or old only makes the next start look further. */
    void write(long size, boolean embedded) throws IOException {
        Files.writeString(folder.resolve(FILE), size + "\n" + hashBefore(size) + "\n" + (embedded ? model : ""));
    }

    Work workLeft() {
        if (!Files.exists(folder)) {
            return logHas(INDEXED, 0) ? Work.FOLLOW : Work.NONE;
        }
        Saved saved = read().orElse(null);
        if (saved == null || logHas(INDEXED, saved.size())) {
            return Work.FOLLOW;
        }
        return model == null || model.equals(saved.model()) ? Work.NONE : Work.EMBED;
    }

    /** Up to which size of the log the index is saved and free of erased words. */
    long size() {
        return read().map(Saved::size).orElse(0L);
    }

    /** Whether the log has an erasure that neither the index nor an earlier look has passed. */
    boolean hasErasureAfter(long followed) {
        return Files.exists(folder) && logHas(ERASURE, Math.max(searchedTo, followed));
    }

    private Optional<Saved> read() {
        try {
            String[] lines = Files.readString(folder.resolve(FILE)).split("\n", 3);
            long size = Long.parseLong(lines[0]);
            return lines.length == 3 && lines[1].equals(hashBefore(size))
                    ? Optional.of(new Saved(size, lines[2]))
                    : Optional.empty();
        } catch (IOException | NumberFormatException missingOrDamaged) {
            return Optional.empty();
        }
    }

    /** Tells this log from one that a restore has replaced. */
    private String hashBefore(long size) {
        List<byte[]> last = size < 1 ? List.of() : log.leaves(size - 1, 1);
        return last.isEmpty() ? "" : Hash.ofLeaf(last.get(0)).base64();
    }

    private boolean logHas(Predicate<byte[]> wanted, long from) {
        searchedTo = from;
        List<byte[]> leaves;
        do {
            leaves = log.leaves(searchedTo, LEAVES_PER_READ);
            if (leaves.stream().anyMatch(wanted)) {
                return true;
            }
            searchedTo += leaves.size();
        } while (leaves.size() == LEAVES_PER_READ);
        return false;
    }
}
