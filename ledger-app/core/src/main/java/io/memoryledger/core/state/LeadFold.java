package io.memoryledger.core.state;

import static io.memoryledger.core.state.EventCases.on;

import io.memoryledger.api.event.LeadEvent;
import io.memoryledger.api.event.LeadEvent.LeadQuarantined;
import io.memoryledger.api.event.LeadEvent.LeadRaised;
import io.memoryledger.api.event.LeadEvent.LeadRepeated;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.event.Revision;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds leads. */
record LeadFold(TenantState state, RecordedEvent recorded, LeadTable leads, int row) {
    private static final EventCases<LeadFold, Void> CASES = new EventCases<>(
            LeadEvent.class,
            on(LeadRaised.class, LeadFold::raise),
            on(LeadRepeated.class, (fold, event) -> fold.count(event.action(), event.memories())),
            on(LeadQuarantined.class, LeadFold::quarantine));

    static void apply(TenantState state, RecordedEvent recorded, LeadEvent event) {
        LeadTable leads = state.tables.leads;
        int row = leads.ids.intern(event.lead());
        leads.events.add(row, Math.toIntExact(recorded.sequence()));
        CASES.apply(new LeadFold(state, recorded, leads, row), event);
    }

    private void raise(LeadRaised event) {
        leads.keys.intern(StoredLead.keyOf(event));
        leads.at.set(row, recorded.at().toEpochMilli());
        Revision source = event.source();
        if (source != null) {
            leads.source.set(
                    row,
                    state.source(source.source())
                            .orElseThrow()
                            .revision(source.revision())
                            .ordinal());
        }
        if (event.action() != null) {
            leads.action.set(row, rowOf(event.action()));
        }
        if (event.incident() != null) {
            leads.incident.set(row, state.tables.labels.intern(event.incident()));
        }
        count(event.action(), event.memories());
    }

    private void count(@Nullable String action, List<String> memories) {
        leads.count.add(row, 1);
        memories.forEach(
                id -> leads.memories.add(row, state.memory(id).orElseThrow().row()));
        if (action != null) {
            leads.ofAction.set(rowOf(action), row);
            state.tables.actions.followUps.add(rowOf(action), Math.toIntExact(recorded.sequence()));
        }
    }

    private void quarantine(LeadQuarantined event) {
        leads.incident.set(row, state.tables.labels.intern(event.incident()));
        int quarantine = leads.quarantines.next();
        leads.quarantinedAt.set(quarantine, recorded.at().toEpochMilli());
        leads.quarantinedFor.set(quarantine, rowOf(event.action()));
    }

    private int rowOf(String action) {
        return state.action(action).orElseThrow().row();
    }
}
