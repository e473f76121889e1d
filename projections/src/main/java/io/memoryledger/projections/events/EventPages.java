package io.memoryledger.projections.events;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.proof.Origin;
import io.memoryledger.api.query.ListEvents;
import io.memoryledger.api.query.ListEvents.Entry;
import io.memoryledger.api.query.ListEvents.EventPage;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.Page;
import java.util.Base64;
import java.util.List;

/** Pages through the log. No event holds users' text, so reading it is not recorded. */
public final class EventPages {
    private EventPages() {}

    public static Answer<EventPage> list(TenantData tenant, ListEvents query) {
        EventPage head = tenant.read(view -> new EventPage(
                List.of(),
                view.state().size(),
                new Origin(view.state().tenant(), view.state().log()).format()));
        long from = requireNonNullElse(query.from(), 0L);
        long count = Math.min(Page.size(query.limit()), head.size() - from);
        List<Entry> events = count <= 0
                ? List.of()
                : tenant.leaves(from, (int) count).stream()
                        .map(EventPages::entry)
                        .toList();
        return Answer.withoutText(new EventPage(events, head.size(), head.origin()));
    }

    private static Entry entry(byte[] stored) {
        Leaf leaf = Leaf.parse(stored);
        return new Entry(
                leaf.sequence(),
                leaf.type(),
                leaf.at(),
                leaf.actor(),
                leaf.currentData(),
                Base64.getEncoder().encodeToString(stored));
    }
}
