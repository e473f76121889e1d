package io.memoryledger.projections.events;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.proof.Origin;
import io.memoryledger.api.query.ListEvents;
import io.memoryledger.api.query.ListEvents.Entry;
import io.memoryledger.api.query.ListEvents.EventPage;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.Page;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;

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
        List<byte[]> stored = count <= 0 ? List.of() : tenant.leaves(from, (int) count);
        List<RecordedEvent> shown = tenant.withSubjectIds(
                stored.stream().map(leaf -> Leaf.parse(leaf).decode()).toList());
        List<Entry> events = IntStream.range(0, stored.size())
                .mapToObj(i -> entry(shown.get(i), stored.get(i)))
                .toList();
        return Answer.withoutText(new EventPage(events, head.size(), head.origin()));
    }

    private static Entry entry(RecordedEvent shown, byte[] stored) {
        return new Entry(
                shown.sequence(),
                shown.type(),
                shown.at(),
                shown.actor(),
                Json.STRICT.readTree(Json.STRICT.writeValueAsBytes(shown.event())),
                Base64.getEncoder().encodeToString(stored));
    }
}
