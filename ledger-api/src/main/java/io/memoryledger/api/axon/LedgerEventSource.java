package io.memoryledger.api.axon;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.query.ListEvents;
import java.time.Duration;
import java.time.Instant;
import org.axonframework.common.stream.BlockingStream;
import org.axonframework.eventhandling.TrackedEventMessage;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.messaging.StreamableMessageSource;
import org.jspecify.annotations.Nullable;

/** A tenant's events, as a streaming event processor reads them. */
final class LedgerEventSource implements StreamableMessageSource<TrackedEventMessage<?>> {
    private final Ledger ledger;
    private final Duration pollInterval;

    /** A source that, once it has caught up, asks for more at this interval. */
    LedgerEventSource(Ledger ledger, Duration pollInterval) {
        this.ledger = ledger;
        this.pollInterval = pollInterval;
    }

    @Override
    public BlockingStream<TrackedEventMessage<?>> openStream(@Nullable TrackingToken token) {
        return new PollingStream(
                new EventCursor(ledger, token == null ? LedgerToken.START : LedgerToken.of(token)), pollInterval);
    }

    @Override
    public TrackingToken createHeadToken() {
        return headOf(ledger);
    }

    static LedgerToken headOf(Ledger ledger) {
        ListEvents.EventPage page = ledger.call(new ListEvents(0L, 1));
        return new LedgerToken(page.origin(), page.size() - 1);
    }

    /** Just before the first event at or after the time. A log's times never go back, so this is a binary search. */
    @Override
    public TrackingToken createTokenAt(Instant time) {
        LedgerToken head = headOf(ledger);
        long first = 0;
        for (long end = head.sequence() + 1; first < end; ) {
            long middle = (first + end) >>> 1;
            ListEvents.EventPage page = ledger.call(new ListEvents(middle, 1));
            EventCursor.requireOrigin(page, head.origin());
            if (page.events().get(0).at().isBefore(time)) {
                first = middle + 1;
            } else {
                end = middle;
            }
        }
        return new LedgerToken(head.origin(), first - 1);
    }
}
