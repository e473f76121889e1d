package io.memoryledger.projections.timeline;

import io.memoryledger.api.event.IncidentEvent.IncidentWithdrawn;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.query.GetLineage.Hold;
import io.memoryledger.core.incident.Descendants;
import io.memoryledger.core.incident.RootsAndVerdicts;
import io.memoryledger.core.state.HoldEffect;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.core.view.TenantReader;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.EventsAt;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;

/** All that an incident has ever held, from its own events. The state knows only what it holds now. */
public final class HoldHistory {
    private final List<RecordedEvent> events;
    private final Int2ObjectMap<List<Hold>> holds = new Int2ObjectLinkedOpenHashMap<>();

    /** {@code moment} is the tenant, or a view of its past. */
    public HoldHistory(TenantData tenant, TenantReader moment, String incident) {
        List<Long> sequences = moment.read(
                view -> List.copyOf(Lookup.incident(view.state(), incident).events()));
        EventsAt found = EventsAt.of(tenant, sequences.stream());
        events = sequences.stream().map(found::get).toList();
        events.forEach(recorded -> note(moment, recorded));
    }

    /** Its own events, and the refusals that it caused. */
    public List<RecordedEvent> events() {
        return events;
    }

    public List<Hold> of(int ordinal) {
        return holds.getOrDefault(ordinal, List.of());
    }

    public IntSet everHeld() {
        return holds.keySet();
    }

    public IntSet everQuarantined() {
        return IntLinkedOpenHashSet.of(everHeld()
                .intStream()
                .filter(ordinal -> of(ordinal).stream().anyMatch(hold -> hold.status() == Status.QUARANTINED))
                .toArray());
    }

    /** What happened after a withdrawal is not on the incident's timeline. */
    public long end() {
        return events.stream()
                .filter(recorded -> recorded.event() instanceof IncidentWithdrawn)
                .mapToLong(RecordedEvent::sequence)
                .findFirst()
                .orElse(Long.MAX_VALUE);
    }

    /** What it reaches after its verdicts. Unlike {@link RootsAndVerdicts}, this outlasts a withdrawal. */
    public static Descendants afterVerdicts(TenantState state, IncidentState incident) {
        IntSet seeds = new IntLinkedOpenHashSet(incident.roots());
        incident.copies()
                .intStream()
                .filter(copy -> !incident.released().contains(copy))
                .forEach(seeds::add);
        return new Descendants(state, seeds, incident.released(), incident.cleared(), incident.outside());
    }

    /** What it would reach with nothing cleared or released. */
    public Descendants beforeVerdicts(TenantState state) {
        return new Descendants(state, everQuarantined(), IntSet.of(), IntSet.of());
    }

    private void note(TenantReader moment, RecordedEvent recorded) {
        HoldEffect effect = HoldEffect.of(recorded.event());
        if (effect.items().size() == 0) {
            return;
        }
        Hold hold = new Hold(recorded.sequence(), effect.status());
        moment.read(view -> ItemLists.ordinals(view.state().resolve(effect.items()).stream()))
                .forEach((int ordinal) -> holds.computeIfAbsent(ordinal, absent -> new ArrayList<>(2))
                        .add(hold));
    }
}
