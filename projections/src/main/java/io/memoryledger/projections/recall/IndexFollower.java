package io.memoryledger.projections.recall;

import io.memoryledger.api.Json;
import io.memoryledger.api.event.AuditEvent.ItemsErased;
import io.memoryledger.api.event.CaptureEvent.MemoryReviewed;
import io.memoryledger.api.event.CaptureEvent.MemoryWritten;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Trust;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Contents;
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
import java.util.Optional;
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

    private static final int TEXTS_PER_READ = 250;

    /** Proposed beyond the limit, for when a quarantine lands between the search and the aggregate's check. */
    private static final int SLACK = 50;

    private record Described(Contents contents, List<IndexedMemory> withoutText) {}

    private final RecallIndex index;
    private final TenantReader reader;
    private final EventLog events;
    private final StoredVectors vectors;
    private long position;
    private long committed;

    /** Opens the index in this folder, which starts again if it cannot be relied on. */
    public IndexFollower(Path folder, TenantReader reader, EventLog events, StoredVectors vectors) throws IOException {
        this.reader = reader;
        this.events = events;
        this.vectors = vectors;
        index = RecallIndex.open(folder, reader.read(view -> view.state().log()), head());
        position = index.openedAt();
        committed = position;
    }

    public RecallIndex index() {
        return index;
    }

    /** How many events it has followed. */
    public long position() {
        return position;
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
        if (position > head) {
            throw new IllegalStateException("the database has lost events that the index holds");
        }
        while (position < head) {
            List<RecordedEvent> page = events.read(position, (int) Math.min(EVENTS_PER_PAGE, head - position));
            if (page.isEmpty()) {
                throw new IllegalStateException("event " + position + " is missing");
            }
            apply(page);
            position += page.size();
            progress.accept(position);
        }
        index.refresh();
    }

    /** Lets a restart go on from here. */
    public void commit() throws IOException {
        if (position != committed || index.hasUncommittedChanges()) {
            index.commit(position);
            committed = position;
        }
    }

    /** Whether the index changes when it follows this event. */
    public static boolean affects(Event event) {
        return event instanceof MemoryWritten || event instanceof MemoryReviewed || event instanceof ItemsErased;
    }

    /** Ids, best first, of memories that the subject may recall now. */
    public List<String> propose(SearchRequest request, @Nullable Embedding meaning) {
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
                request.limit() + SLACK,
                request.kinds().stream().map(Kind::name).toList(),
                request.tags(),
                request.writtenAfter(),
                request.writtenBefore(),
                ordinal -> state.item(ordinal) instanceof StoredMemory memory
                        && memory.status(view.now()) == Status.ACTIVE,
                ordinal -> state.item(ordinal) instanceof StoredMemory memory && memory.trust() != Trust.UNVERIFIED);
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
            addAll(written);
        }
        for (ItemsErased erasure : erasures) {
            index.delete(erasure.items().memories());
            vectors.delete(erasure.contents());
        }
    }

    private void add(List<IndexedMemory> memories) throws IOException {
        Map<Long, Embedding> stored =
                vectors.find(memories.stream().map(IndexedMemory::sequence).toList());
        for (IndexedMemory memory : memories) {
            index.add(memory, stored.get(memory.sequence()));
        }
    }

    /** Leaves out those that have been erased since. Text is fetched outside the read, so writes do not wait for it. */
    private void addAll(List<String> ids) throws IOException {
        Described described = reader.read(view -> new Described(
                view.contents(),
                ids.stream()
                        .map(id -> view.state().memory(id).orElseThrow())
                        .filter(memory -> !memory.erased())
                        .map(IndexFollower::describe)
                        .toList()));
        List<IndexedMemory> memories = described.withoutText();
        for (int from = 0; from < memories.size(); from += TEXTS_PER_READ) {
            List<IndexedMemory> some = memories.subList(from, Math.min(memories.size(), from + TEXTS_PER_READ));
            Map<Long, String> texts = described
                    .contents()
                    .readAll(some.stream().map(IndexedMemory::sequence).toList());
            add(some.stream()
                    .flatMap(each -> withText(each, texts.get(each.sequence())).stream())
                    .toList());
        }
    }

    /** Only the state can tell a text that was erased meanwhile from one that is missing, which is an error. */
    private Optional<IndexedMemory> withText(IndexedMemory memory, @Nullable String json) {
        Optional<Content.OfMemory> content = json == null
                ? reader.read(view ->
                        view.contents().of(view.state().memory(memory.id()).orElseThrow()))
                : Optional.of(Json.STRICT.readValue(json, Content.OfMemory.class));
        return content.map(found -> new IndexedMemory(
                memory.ordinal(),
                memory.sequence(),
                memory.id(),
                memory.subject(),
                memory.workspace(),
                memory.session(),
                memory.kind(),
                found.tags(),
                memory.writtenAt(),
                found.text()));
    }

    private static IndexedMemory describe(StoredMemory memory) {
        return new IndexedMemory(
                memory.ordinal(),
                memory.sequence(),
                memory.id(),
                memory.subject(),
                memory.scope() == Scope.WORKSPACE,
                memory.session().id(),
                memory.kind().name(),
                List.of(),
                memory.at(),
                "");
    }
}
