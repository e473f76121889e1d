package io.memoryledger.core.state;

import io.memoryledger.api.event.Digest;
import io.memoryledger.core.columns.Columns;
import io.memoryledger.core.columns.Counter;
import io.memoryledger.core.columns.HashIndex;
import io.memoryledger.core.columns.IntColumn;
import io.memoryledger.core.columns.LongColumn;
import io.memoryledger.core.state.StateTables.MemoryTable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds memories by their normalised text. Facts and short texts have no fingerprint in their events, so each is read
 * once, when a search first concerns it. What is kept of them saves time, and is no part of the state.
 */
public final class TwinIndex {
    /** Gives the digest of each memory that has a text. */
    public interface TextReader {
        void read(List<StoredMemory> memories, BiConsumer<StoredMemory, Digest> found);
    }

    private final TenantState state;
    private final Columns columns = new Columns();
    private final LongColumn textOfRow = new LongColumn(columns);
    private final LongColumn spacesOfRow = new LongColumn(columns);
    private final Counter entries = new Counter(columns);
    private final IntColumn rowOfEntry = columns.ints();
    private final HashIndex byText = new HashIndex(columns);
    private final IntColumn lastRowReadOfSubject = columns.ints();
    private int wideningsRead;
    private int rowsRead;

    /** Kept until the next event, so that a call about one text in many spaces goes through its copies once. */
    private Map<List<?>, Map<Long, List<StoredMemory>>> grouped = new HashMap<>();

    private long groupedAt;

    TwinIndex(TenantState state) {
        this.state = state;
    }

    /** Empty once it is erased. If a restore lost its text, only its fingerprint can tell. */
    public synchronized Optional<Digest> textOf(StoredMemory memory, TextReader reader) {
        read(IntStream.of(memory.row()), reader);
        long bits = textOfRow.get(memory.row());
        return (bits == 0 ? memory.fingerprint() : Optional.of(new Digest(bits)))
                .filter(text -> !memory.erased() || memory.lost());
    }

    /** Those of the subject and of the workspace, or with no subject of the whole tenant, oldest first. None is erased. */
    public synchronized List<StoredMemory> withText(Digest text, @Nullable String subject, TextReader reader) {
        if (subject == null) {
            read(IntStream.rangeClosed(rowsRead + 1, state.memoryCount()), reader);
            rowsRead = state.memoryCount();
        } else {
            readVisibleTo(subject, reader);
        }
        Stream<StoredMemory> unfingerprinted = byText.candidates(text.bits())
                .map(rowOfEntry::get)
                .filter(row -> textOfRow.get(row) == text.bits())
                .mapToObj(row -> new StoredMemory(state, row));
        return Stream.concat(
                        unfingerprinted,
                        state.copies(text)
                                .filter(StoredMemory.class::isInstance)
                                .map(StoredMemory.class::cast))
                .filter(memory -> !memory.erased() && (subject == null || memory.visibleTo(subject)))
                .sorted(Comparator.comparingInt(StoredMemory::row))
                .toList();
    }

    /** Of those {@link #withText}, the ones in the memory's spaces. A lost text may have been in any. */
    public synchronized List<StoredMemory> inSpacesOf(
            StoredMemory memory, Digest text, @Nullable String subject, TextReader texts, TextReader spaces) {
        if (groupedAt != state.size()) {
            grouped = new HashMap<>();
            groupedAt = state.size();
        }
        Map<Long, List<StoredMemory>> bySpaces = grouped.computeIfAbsent(Arrays.asList(text, subject), first -> {
            List<StoredMemory> all = withText(text, subject, texts);
            if (!all.equals(List.of(memory))) {
                readSpaces(all, spaces);
            }
            return all.stream().collect(Collectors.groupingBy(each -> spacesOfRow.get(each.row())));
        });
        long own = spacesOfRow.get(memory.row());
        return (own == 0 ? bySpaces.keySet().stream() : Stream.of(0L, own))
                .flatMap(key -> bySpaces.getOrDefault(key, List.of()).stream())
                .sorted(Comparator.comparingInt(StoredMemory::row))
                .toList();
    }

    private void readSpaces(List<StoredMemory> memories, TextReader spaces) {
        spaces.read(
                memories.stream()
                        .filter(memory -> spacesOfRow.get(memory.row()) == 0)
                        .toList(),
                (memory, digest) -> spacesOfRow.set(memory.row(), digest.bits()));
    }

    long heapBytes() {
        return columns.heapBytes();
    }

    private void readVisibleTo(String subject, TextReader reader) {
        MemoryTable memories = state.tables.memories;
        int label = state.tables.labels.find(subject);
        int lastRead = lastRowReadOfSubject.get(label);
        read(memories.bySubject.newestFirst(label).takeWhile(row -> row > lastRead), reader);
        lastRowReadOfSubject.set(label, state.memoryCount());
        read(
                IntStream.rangeClosed(wideningsRead + 1, memories.widenings.last())
                        .map(memories.widened::get)
                        .distinct(),
                reader);
        wideningsRead = memories.widenings.last();
    }

    /** Reads the texts of those memories that it does not know yet. */
    public synchronized void read(IntStream rows, TextReader reader) {
        List<StoredMemory> unread = rows.filter(row -> textOfRow.get(row) == 0)
                .mapToObj(row -> new StoredMemory(state, row))
                .filter(memory -> memory.fingerprint().isEmpty() && !memory.erased())
                .toList();
        reader.read(unread, (memory, text) -> {
            int entry = entries.next();
            textOfRow.set(memory.row(), text.bits());
            rowOfEntry.set(entry, memory.row());
            byText.add(entry, text.bits());
        });
    }
}
