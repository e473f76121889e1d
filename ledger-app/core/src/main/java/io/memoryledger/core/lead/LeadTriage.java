package io.memoryledger.core.lead;

import io.memoryledger.api.Call;
import io.memoryledger.api.command.TriageIncident;
import io.memoryledger.api.event.LeadEvent.LeadQuarantined;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.incident.TriageVerdicts;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.StoredLead;
import io.memoryledger.core.state.TenantState;
import java.util.Optional;

/**
 * The policy's triage of an incident that a lead has opened. The server sends it under the key whose action was denied,
 * after the commit of {@link LeadQuarantined} and before the gate's reply, so that reading the texts holds up nobody
 * else. No client can send it.
 */
public record LeadTriage(String incident) implements Call<Incident> {
    /** Due while nobody has judged anything, so that asking the gate again makes up for a triage that a crash lost. */
    public static Optional<LeadTriage> dueAfter(TenantState state, String action) {
        return state.action(action)
                .flatMap(StoredLead::of)
                .flatMap(StoredLead::incident)
                .flatMap(state::incident)
                .filter(incident -> incident.status() == IncidentStatus.OPEN
                        && !incident.suspect().isEmpty()
                        && !incident.judged())
                .map(IncidentState::id)
                .map(LeadTriage::new);
    }

    public static Acceptance<Incident> run(CommandContext context, LeadTriage command) {
        return TriageVerdicts.give(context, new TriageIncident(command.incident(), false));
    }
}
