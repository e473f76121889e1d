package io.memoryledger.projections.recall;

import io.memoryledger.api.event.AuditEvent.ItemsErased;
import io.memoryledger.api.event.CaptureEvent.MemoryReviewed;
import io.memoryledger.api.event.CaptureEvent.MemoryWritten;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Trust;
import io.memoryledger.core.decision.SearchRequest;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.EventLog;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.TenantReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries one tenant's events into its index, in order. One thread at a time follows and commits, while any number
 * search.
 */
public final class IndexFollower implements Closeable {
    /** Each page waits for the tenant's commit in flight, so it must outsize a batch, or the index would never catch up. */
    private static final int EVENTS_PER_PAGE = 2_500;

    /** Proposed beyond the limit, for when a quarantine lands between the search and the aggregate's check. */
    private static final int EXTRA_CANDIDATES = 50;

    private final RecallIndex index;
    private final TenantReader reader;
    private final EventLog events;
    private final StoredVectors vectors;
    private final MemoryReader memories;
    private final ErasedTextRemover erasedTextRemover;
    private IndexPosition followed;
    private IndexPosition committed;

    /** A size of the log that has every erasure followed so far. */
    private long erasedUpTo;

    /** At first too, since the node may have stopped between an erasure and the removal of its words. */
    private volatile boolean mayHoldErasedText = true;

    /** Opens the index in this folder, which starts again if it cannot be relied on. */
    public IndexFollower(Path folder, TenantReader reader, EventLog events, StoredVectors vectors) throws IOException {
        this.reader = reader;
        this.events = events;
        this.vectors = vectors;
        IndexPosition start =
                IndexPosition.atStartOf(reader.read(view -> view.state().log()));
        long head = head();
        index = RecallIndex.open(folder, saved -> saved.log().equals(start.log()) && isInTheLog(saved, head));
        memories = new MemoryReader(reader);
        erasedTextRemover = new ErasedTextRemover(index, reader);
        followed = index.openedAt().orElse(start);
        committed = followed;
        erasedUpTo = followed.position();
    }

    public RecallIndex index() {
        return index;
    }

    /** How many events it has followed. */
    public long position() {
        return followed.position();
    }

    /** How many events the tenant has. */
    public long head() {
        return reader.read(view -> view.state().size());
    }

    /**
     * Follows the log up to this size, and lets searches see that.
     *
     * @param progress told the position after each page; it may throw to stop there
     */
    public void followTo(long head, LongConsumer progress) throws IOException {
        followWithoutRefresh(head, progress);
        index.refresh();
    }

    /** The same without the flush that lets searches see it. */
    public void followWithoutRefresh(long head, LongConsumer progress) throws IOException {
        if (!isInTheLog(followed, head)) {
            throw new IllegalStateException("the database has lost events that the index holds");
        }
        while (position() < head) {
            List<RecordedEvent> page = events.read(position(), (int) Math.min(EVENTS_PER_PAGE, head - position()));
            if (page.isEmpty()) {
                throw new IllegalStateException("event " + position() + " is missing");
            }
            apply(page);
            followed = followed.after(page.get(page.size() - 1));
            progress.accept(position());
        }
    }

    /** Gives memories their vectors, by id, and lets searches see that. Any that are erased by now are passed over. */
    public void embed(Map<String, Embedding> embeddings) throws IOException {
        memories.read(
                embeddings.keySet(),
                some -> {
                    for (IndexedMemory memory : some) {
                        // Otherwise the index was opened again meanwhile, and has yet to come to it.
                        if (memory.sequence() < position()) {
                            index.replace(memory, embeddings.get(memory.id()));
                        }
                    }
                },
                erasedElsewhere -> {});
        index.refresh();
    }

    /** Whether its files may still have the words of an erased memory. */
    public boolean mayHoldErasedText() {
        return mayHoldErasedText;
    }

    /** Takes one step towards removing those words, without waiting for it. */
    public void removeErasedText() throws IOException {
        if (mayHoldErasedText && erasedTextRemover.step(position())) {
            commit();
            mayHoldErasedText = erasedTextRemover.cleanUpTo() < erasedUpTo;
        }
    }

    /** Up to which size of the log its files have no erased words, or -1. */
    public long cleanUpTo() {
        return mayHoldErasedText ? erasedTextRemover.cleanUpTo() : position();
    }

    /** Lets a restart go on from here. */
    public void commit() throws IOException {
        index.checkFiles();
        if (!followed.equals(committed) || index.hasUncommittedChanges()) {
            index.commit(followed);
            committed = followed;
        }
    }

    /** Whether the index changes when it follows this event. */
    public static boolean affects(Event event) {
        return IndexEffect.of(event) != IndexEffect.NONE;
    }

    /** Whether an index that has not followed this event can miss a memory. */
    public static boolean adds(Event event) {
        return IndexEffect.of(event) == IndexEffect.ADDS;
    }

    /** Whether an index that has not followed this event can have erased words. */
    public static boolean removes(Event event) {
        return IndexEffect.of(event) == IndexEffect.REMOVES;
    }

    /** Best first, memories that the subject may recall now. */
    public List<RankedMemory> propose(SearchRequest request, @Nullable Embedding meaning) {
        // One read for the whole search: a read for each candidate would queue behind a commit each time.
        return reader.read(view -> {
            try {
                return index.search(queryOf(request, meaning, view));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** Drops what is not committed. */
    @Override
    public void close() throws IOException {
        index.close();
    }

    private static IndexQuery queryOf(SearchRequest request, @Nullable Embedding meaning, LedgerView view) {
        TenantState state = view.state();
        return new IndexQuery(
                request.subject(),
                request.query(),
                meaning,
                request.limit() + EXTRA_CANDIDATES,
                request.limit(),
                view.now(),
                request.distinct(),
                request.kinds().stream().map(Kind::name).toList(),
                request.tags(),
                request.writtenAfter(),
                request.writtenBefore(),
                ordinal -> state.item(ordinal) instanceof StoredMemory memory
                        && memory.status(view.now()) == Status.ACTIVE
                        && request.includes(memory),
                ordinal -> state.item(ordinal) instanceof StoredMemory memory && memory.trust() != Trust.UNVERIFIED,
                state.policy().trustedChannels().isEmpty()
                        ? null
                        : ordinal -> state.item(ordinal) instanceof StoredMemory memory
                                && state.trust().trustedOrigin(memory));
    }

    private void apply(List<RecordedEvent> page) throws IOException {
        List<String> written = new ArrayList<>();
        Set<String> reviewed = new LinkedHashSet<>();
        List<ItemsErased> erasures = new ArrayList<>();
        for (RecordedEvent recorded : page) {
            if (recorded.event() instanceof MemoryWritten write) {
                written.add(write.memory());
            } else if (recorded.event() instanceof MemoryReviewed review) {
                reviewed.add(review.memory());
            } else if (recorded.event() instanceof ItemsErased erasure) {
                erasures.add(erasure);
            }
        }
        // Memories are indexed as they are now, not as they were, so the order within a page does not matter.
        reviewed.removeAll(Set.copyOf(written));
        if (!reviewed.isEmpty()) {
            index.delete(reviewed);
            written.addAll(reviewed);
        }
        if (!written.isEmpty()) {
            memories.read(written, this::add, memories::requireErased);
        }
        for (ItemsErased erasure : erasures) {
            index.delete(erasure.items().memories());
            vectors.delete(erasure.contents());
            erasedUpTo = position() + page.size();
            mayHoldErasedText = true;
        }
    }

    private void add(List<IndexedMemory> some) throws IOException {
        Map<Long, Embedding> stored =
                vectors.find(some.stream().map(IndexedMemory::sequence).toList());
        for (IndexedMemory memory : some) {
            index.add(memory, stored.get(memory.sequence()));
        }
    }

    private boolean isInTheLog(IndexPosition indexPosition, long head) {
        return indexPosition.position() == 0
                || (indexPosition.position() <= head
                        && events.read(indexPosition.position() - 1, 1).stream()
                                .map(indexPosition::after)
                                .anyMatch(indexPosition::equals));
    }
}
