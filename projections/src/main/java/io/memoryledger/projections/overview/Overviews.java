package io.memoryledger.projections.overview;

import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.api.query.GetOverview.Overview;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.actions.ActionViews;
import io.memoryledger.projections.review.ReviewQueue;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;

/** Counts, without reading any text. */
public final class Overviews {
    private Overviews() {}

    public static Answer<Overview> of(TenantData tenant) {
        int waiting = ReviewQueue.size(tenant);
        int denied = ActionViews.denied(tenant);
        return Answer.withoutText(tenant.read(view -> {
            TenantState state = view.state();
            IntSet held = new IntOpenHashSet();
            int open = 0;
            for (IncidentState incident : state.incidents()) {
                held.addAll(incident.quarantined());
                held.addAll(incident.suspect());
                open += incident.status() == IncidentStatus.OPEN ? 1 : 0;
            }
            held.removeIf((int ordinal) -> !(state.item(ordinal) instanceof StoredMemory memory) || memory.erased());
            int memories =
                    (int) state.memories().filter(memory -> !memory.erased()).count();
            return new Overview(state.size(), memories, held.size(), open, waiting, denied);
        }));
    }
}
