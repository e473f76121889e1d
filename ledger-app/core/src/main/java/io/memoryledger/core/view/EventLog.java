package io.memoryledger.core.view;

import io.memoryledger.api.event.RecordedEvent;
import java.util.List;
import java.util.stream.Stream;

/** One tenant's committed events. */
public interface EventLog {
    /** Up to {@code limit} events from a sequence on, in order. */
    List<RecordedEvent> read(long from, int limit);

    /** The events in {@code [from, to)}, fetched a page at a time. */
    default Stream<RecordedEvent> between(long from, long to) {
        int page = 1_000;
        return Stream.iterate(from, start -> start < to, start -> start + page)
                .flatMap(start -> read(start, (int) Math.min(page, to - start)).stream());
    }
}
