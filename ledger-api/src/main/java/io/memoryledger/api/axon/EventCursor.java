package io.memoryledger.api.axon;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.AccessEvent;
import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.proof.Origin;
import io.memoryledger.api.query.ListEvents;
import io.memoryledger.api.query.ListEvents.Entry;
import io.memoryledger.api.query.ListEvents.EventPage;
import java.util.Base64;
import java.util.List;
import org.axonframework.eventhandling.GenericDomainEventMessage;
import org.axonframework.eventhandling.GenericTrackedDomainEventMessage;
import org.axonframework.eventhandling.TrackedEventMessage;

/** Reads a log page by page, and finds its place again when the log has been restored from a backup. */
final class EventCursor {
    private final Ledger ledger;
    private LedgerToken position;
    private long size;

    EventCursor(Ledger ledger, LedgerToken position) {
        this.ledger = ledger;
        this.position = position;
    }

    /** The events after the last one returned, or none for now. */
    List<TrackedEventMessage<?>> next() {
        EventPage page = pageFrom(position.sequence() + 1);
        if (position.sequence() >= 0 && !page.origin().equals(position.origin())) {
            String restored = page.origin();
            page = pageFrom(Math.min(position.sequence() + 1, sharedEvents(restored)));
            requireOrigin(page, restored);
        } else if (page.size() <= position.sequence()) {
            throw new IllegalStateException("The log " + page.origin() + " has " + page.size()
                    + " events, fewer than this processor has handled. It was rolled back without a restore");
        }
        size = page.size();
        String origin = page.origin();
        List<TrackedEventMessage<?>> messages = page.events().stream()
                .<TrackedEventMessage<?>>map(entry -> message(origin, entry))
                .toList();
        if (!messages.isEmpty()) {
            position = LedgerToken.of(messages.get(messages.size() - 1).trackingToken());
        }
        return messages;
    }

    /** Whether the last page reached the end that the log had then. */
    boolean caughtUp() {
        return position.sequence() + 1 >= size;
    }

    /**
     * How many events the present log has in common with the one that was being read: those before the restore that
     * ended it. If the present log does not descend from that one, all events are delivered again.
     */
    private long sharedEvents(String origin) {
        boolean inOldLog = false;
        for (EventPage page = pageFrom(0); !page.events().isEmpty(); page = pageFrom(sequenceAfter(page))) {
            requireOrigin(page, origin);
            for (Entry entry : page.events()) {
                RecordedEvent recorded = decode(entry);
                if (recorded.event() instanceof AccessEvent.TenantCreated created) {
                    inOldLog = wasBeingRead(recorded, created.log());
                } else if (recorded.event() instanceof AuditEvent.LedgerRestored restored) {
                    if (inOldLog) {
                        return entry.sequence();
                    }
                    inOldLog = wasBeingRead(recorded, restored.log());
                }
            }
        }
        return 0;
    }

    private boolean wasBeingRead(RecordedEvent first, String log) {
        return new Origin(first.tenant(), log).format().equals(position.origin());
    }

    private static long sequenceAfter(EventPage page) {
        return page.events().get(page.events().size() - 1).sequence() + 1;
    }

    static void requireOrigin(EventPage page, String origin) {
        if (!page.origin().equals(origin)) {
            throw RefusalCode.UNAVAILABLE.because("the log was restored again while it was being read");
        }
    }

    private EventPage pageFrom(long sequence) {
        return ledger.call(new ListEvents(sequence, null));
    }

    private static RecordedEvent decode(Entry entry) {
        return Leaf.decodeKnownFields(Base64.getDecoder().decode(entry.leaf()), entry.data());
    }

    /** As one aggregate's events, they stay in order however many threads a processor has. */
    private static TrackedEventMessage<?> message(String origin, Entry entry) {
        RecordedEvent recorded = decode(entry);
        long sequence = recorded.sequence();
        return new GenericTrackedDomainEventMessage<>(
                new LedgerToken(origin, sequence),
                new GenericDomainEventMessage<>(
                        "Tenant",
                        recorded.tenant(),
                        sequence,
                        recorded.event(),
                        MessageIds.metaDataOf(recorded),
                        origin + "#" + sequence,
                        recorded.at()));
    }
}
