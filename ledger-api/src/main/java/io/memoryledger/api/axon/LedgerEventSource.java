package io.memoryledger.api.axon;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.query.ListEvents;
import java.time.Duration;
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
        ListEvents.EventPage page = ledger.call(new ListEvents(0L, 1));
        return new LedgerToken(page.origin(), page.size() - 1);
    }
}
