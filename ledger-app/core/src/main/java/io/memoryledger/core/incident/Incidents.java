package io.memoryledger.core.incident;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CloseIncident;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.WithdrawIncident;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.IncidentEvent.IncidentClosed;
import io.memoryledger.api.event.IncidentEvent.IncidentOpened;
import io.memoryledger.api.event.IncidentEvent.IncidentWithdrawn;
import io.memoryledger.api.event.IncidentEvent.TombstoneLifted;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.api.model.Roots;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import java.util.List;
import java.util.Optional;

/** Opening, withdrawing and closing incidents. */
public final class Incidents {
    private Incidents() {}

    public static Acceptance<Incident> open(CommandContext turn, OpenIncident command) {
        TenantState state = turn.state();
        Roots roots = RootSelection.canonical(command.roots());
        Digest digest = turn.hasher().ofRoots(roots);
        Optional<IncidentState> known =
                state.incident(digest).filter(incident -> incident.status() != IncidentStatus.WITHDRAWN);
        String id = known.map(IncidentState::id).orElseGet(() -> turn.newId("inc"));
        RootsAndVerdicts findings = new RootsAndVerdicts(state, known.orElseGet(IncidentState::new));
        Optional<Event> added = Optional.empty();
        if (!roots.namesItems()) {
            added = findings.addRoots(id, RootSelection.selected(state, roots, findings.roots), false);
        } else if (known.isEmpty()) {
            added = findings.addRoots(id, RootSelection.named(state, roots), true);
        }
        HoldChanges holds = new HoldChanges(findings);
        if (command.dryRun()) {
            return Acceptance.of(holds.dryRun());
        }
        if (known.isEmpty()) {
            turn.append(
                    new Content.OfText(command.reason()),
                    commitment -> new IncidentOpened(id, roots, digest, commitment));
        }
        added.ifPresent(turn::append);
        return holds.settle(turn, id, known.isEmpty());
    }

    public static Acceptance<Incident> withdraw(CommandContext turn, WithdrawIncident command) {
        return withdraw(turn, Lookup.incident(turn.state(), command.id()), new Content.OfText(command.reason()));
    }

    static Acceptance<Incident> withdraw(CommandContext turn, IncidentState incident, Content reason) {
        RootsAndVerdicts findings = new RootsAndVerdicts(turn.state(), incident);
        findings.roots.clear();
        findings.copies.clear();
        if (incident.status() != IncidentStatus.WITHDRAWN) {
            turn.append(reason, commitment -> new IncidentWithdrawn(incident.id(), commitment));
            incident.tombstones().forEach(source -> turn.append(new TombstoneLifted(incident.id(), source)));
        }
        return new HoldChanges(findings).settle(turn, incident.id(), false);
    }

    public static Acceptance<Incident> close(CommandContext turn, CloseIncident command) {
        IncidentState incident = standing(turn.state(), command.id());
        RootsAndVerdicts findings = new RootsAndVerdicts(turn.state(), incident);
        Descendants spread = findings.spread();
        if (incident.status() == IncidentStatus.OPEN) {
            if (!spread.frontier().isEmpty()) {
                throw RefusalCode.CONFLICT.because(
                        "the frontier still has " + spread.frontier().size() + " to judge");
            }
            List<SourceRevision> unjudged = findings.unjudgedOrigins(spread);
            if (!unjudged.isEmpty()) {
                throw RefusalCode.CONFLICT.because("a root memory came from the live source '"
                        + unjudged.get(0).id() + "'; clear or confirm it");
            }
            if (!incident.retestPassed()) {
                throw RefusalCode.CONFLICT.because("the incident has had no passing retest since it last changed");
            }
            turn.append(new IncidentClosed(command.id()));
        }
        return new Acceptance<>(() -> findings.describe(command.id(), spread, 0), false);
    }

    static IncidentState standing(TenantState state, String id) {
        IncidentState incident = Lookup.incident(state, id);
        if (incident.status() == IncidentStatus.WITHDRAWN) {
            throw RefusalCode.CONFLICT.because("the incident was withdrawn");
        }
        return incident;
    }
}
