package io.memoryledger.engine.index;

import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.core.content.Contents;
import io.memoryledger.core.view.EventLog;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.TenantReader;
import io.memoryledger.engine.store.StoredEvent;
import io.memoryledger.projections.recall.IndexFollower;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What this node has durably committed for one tenant and its index has yet to follow. It saves the index from reading,
 * parsing and decrypting all that again. Whatever is not here is read from the database.
 */
final class RecentCommits {
    /** An event's objects take about twice its leaf, beside the leaf itself. */
    private static final int HEAP_PER_LEAF_BYTE = 3;

    private final Semaphore freeBytes;
    private final NavigableMap<Long, Commit> byFirstSequence = new TreeMap<>();

    /** {@code contents} has a place for each event. */
    private record Commit(long first, List<StoredEvent> events, List<@Nullable String> contents, int bytes) {
        long end() {
            return first + events.size();
        }
    }

    /** All tenants share {@code freeBytes}. */
    RecentCommits(Semaphore freeBytes) {
        this.freeBytes = freeBytes;
    }

    /** A commit that erases anything empties it, so that it never keeps an erased text. */
    synchronized void add(List<StoredEvent> events, LongFunction<@Nullable String> contentAt) {
        List<@Nullable String> contents = new ArrayList<>(events.size());
        long bytes = 0;
        for (StoredEvent stored : events) {
            RecordedEvent recorded = stored.recorded();
            if (IndexFollower.removes(recorded.event())) {
                clear();
                return;
            }
            String content = IndexFollower.adds(recorded.event()) ? contentAt.apply(recorded.sequence()) : null;
            contents.add(content);
            bytes += (long) HEAP_PER_LEAF_BYTE * stored.leafBytes()
                    + (content == null ? 0 : (long) Character.BYTES * content.length());
        }
        if (!events.isEmpty() && bytes < Integer.MAX_VALUE && freeBytes.tryAcquire((int) bytes)) {
            long first = events.get(0).recorded().sequence();
            Commit replaced = byFirstSequence.put(first, new Commit(first, events, contents, (int) bytes));
            freeBytes.release(replaced == null ? 0 : replaced.bytes());
        }
    }

    /** Lets go of the commits that lie within this many events. */
    synchronized void dropUpTo(long size) {
        while (!byFirstSequence.isEmpty()
                && byFirstSequence.firstEntry().getValue().end() <= size) {
            freeBytes.release(byFirstSequence.pollFirstEntry().getValue().bytes());
        }
    }

    void clear() {
        dropUpTo(Long.MAX_VALUE);
    }

    /** The same events as the stored log has. */
    EventLog beforeLog(EventLog stored) {
        return (from, limit) -> {
            List<StoredEvent> known = eventsFrom(from, limit);
            List<RecordedEvent> events = new ArrayList<>(limit);
            known.forEach(event -> events.add(event.recorded()));
            if (known.size() < limit) {
                events.addAll(stored.read(from + known.size(), limit - known.size()));
            } else if (limit > 0) {
                // The index knows its place by the last event, as that reads when it is decoded.
                events.set(limit - 1, Leaf.parse(known.get(limit - 1).leaf()).decode());
            }
            return events;
        };
    }

    /** The same state, with the texts that are here in place of their rows. */
    TenantReader beforeState(TenantReader stored) {
        return new TenantReader() {
            @Override
            public <T> T read(Function<LedgerView, T> question) {
                return stored.read(
                        view -> question.apply(new LedgerView(view.state(), before(view.contents()), view.now())));
            }
        };
    }

    private Contents before(Contents stored) {
        return new Contents() {
            @Override
            public Map<Long, String> readAll(Collection<Long> sequences) {
                Map<Long, String> found = contentsOf(sequences);
                if (found.size() < sequences.size()) {
                    found.putAll(stored.readAll(sequences.stream()
                            .filter(sequence -> !found.containsKey(sequence))
                            .toList()));
                }
                return found;
            }

            @Override
            public <T> List<List<T>> inLots(List<T> all, ToLongFunction<T> sequence) {
                return stored.inLots(all, sequence);
            }
        };
    }

    /** Up to the first that is not here. */
    private synchronized List<StoredEvent> eventsFrom(long from, int limit) {
        List<StoredEvent> events = new ArrayList<>();
        Commit commit;
        while (events.size() < limit && (commit = holding(from + events.size())) != null) {
            int start = (int) (from + events.size() - commit.first());
            int count = Math.min(limit - events.size(), commit.events().size() - start);
            events.addAll(commit.events().subList(start, start + count));
        }
        return events;
    }

    private synchronized Map<Long, String> contentsOf(Collection<Long> sequences) {
        Map<Long, String> found = new HashMap<>();
        for (long sequence : sequences) {
            Commit commit = holding(sequence);
            String content = commit == null ? null : commit.contents().get((int) (sequence - commit.first()));
            if (content != null) {
                found.put(sequence, content);
            }
        }
        return found;
    }

    private @Nullable Commit holding(long sequence) {
        Map.Entry<Long, Commit> entry = byFirstSequence.floorEntry(sequence);
        return entry != null && sequence < entry.getValue().end() ? entry.getValue() : null;
    }
}
