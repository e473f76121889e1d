package io.memoryledger.core.incident;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CloseIncident;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.WithdrawIncident;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.IncidentEvent.IncidentClosed;
import io.memoryledger.api.event.IncidentEvent.IncidentOpened;
import io.memoryledger.api.event.IncidentEvent.IncidentReopened;
import io.memoryledger.api.event.IncidentEvent.IncidentWithdrawn;
import io.memoryledger.api.event.IncidentEvent.TombstoneLifted;
import io.memoryledger.api.model.Change;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.api.model.Roots;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Opening, withdrawing and closing incidents. */
public final class Incidents {
    private Incidents() {}

    public static Acceptance<Incident> open(CommandContext context, OpenIncident command) {
        TenantState state = context.state();
        Roots roots = RootSelection.canonical(command.roots());
        Digest digest = context.hasher().ofRoots(roots);
        Optional<IncidentState> known = standing(state, digest);
        String id = known.map(IncidentState::id).orElseGet(() -> context.newId("inc"));
        RootsAndVerdicts rootsAndVerdicts = new RootsAndVerdicts(state, known.orElseGet(IncidentState::new));
        Optional<Event> added = addRoots(rootsAndVerdicts, id, roots);
        Optional<Event> takenBack = added.flatMap(more -> TriageVerdicts.judgeAgain(context, rootsAndVerdicts));
        HoldChanges holds = new HoldChanges(rootsAndVerdicts);
        if (command.dryRun()) {
            return Acceptance.of(holds.dryRun());
        }
        if (known.isEmpty()) {
            context.append(
                    new Content.OfText(command.reason()),
                    commitment -> new IncidentOpened(id, roots, digest, commitment));
        }
        added.ifPresent(context::append);
        takenBack.ifPresent(context::append);
        return holds.appendEvents(context, id, known.isEmpty());
    }

    /** What a new incident on these items would hold for having the text of a memory that derives from them. */
    public static Stream<Item> copiesOfDerivatives(TenantState state, Roots roots) {
        RootsAndVerdicts foreseen = new RootsAndVerdicts(state, new IncidentState());
        foreseen.addRoots("", RootSelection.named(state, roots));
        ExistingCopies.OfMemories found = ExistingCopies.ofMemories(
                foreseen, foreseen.descendants().derived().keySet());
        return Stream.concat(found.taken().stream(), found.doubtful().keySet().stream())
                .map(state::item);
    }

    static RootsAndVerdicts ifOpened(TenantState state, Hasher hasher, OpenIncident command) {
        Roots roots = RootSelection.canonical(command.roots());
        RootsAndVerdicts opened = new RootsAndVerdicts(
                state, standing(state, hasher.ofRoots(roots)).orElseGet(IncidentState::new));
        addRoots(opened, "", roots).ifPresent(more -> opened.takeBack(new IntOpenHashSet(opened.triaged)));
        opened.holdCopies(opened.descendants());
        return opened;
    }

    private static Optional<IncidentState> standing(TenantState state, Digest roots) {
        return state.incident(roots).filter(incident -> incident.status() != IncidentStatus.WITHDRAWN);
    }

    /** The roots are matched again each time, since a released source may have new revisions. */
    private static Optional<Event> addRoots(RootsAndVerdicts incident, String id, Roots roots) {
        return incident.addRoots(
                id,
                roots.namesItems()
                        ? RootSelection.named(incident.state, roots)
                        : RootSelection.selected(incident.state, roots, incident.roots));
    }

    public static Acceptance<Incident> withdraw(CommandContext context, WithdrawIncident command) {
        return withdraw(context, Lookup.incident(context.state(), command.id()), new Content.OfText(command.reason()));
    }

    static Acceptance<Incident> withdraw(CommandContext context, IncidentState incident, Content reason) {
        RootsAndVerdicts rootsAndVerdicts = new RootsAndVerdicts(context.state(), incident);
        rootsAndVerdicts.roots.clear();
        rootsAndVerdicts.copies.clear();
        if (incident.status() != IncidentStatus.WITHDRAWN) {
            context.append(reason, commitment -> new IncidentWithdrawn(incident.id(), commitment));
            incident.tombstones().forEach(source -> context.append(new TombstoneLifted(incident.id(), source)));
            FreshStarts.afterWithdrawing(context, incident);
        }
        return new HoldChanges(rootsAndVerdicts).appendEvents(context, incident.id(), false);
    }

    public static Acceptance<Incident> close(CommandContext context, CloseIncident command) {
        IncidentState incident = notWithdrawn(context.state(), command.id());
        RootsAndVerdicts rootsAndVerdicts = new RootsAndVerdicts(context.state(), incident);
        Descendants descendants = rootsAndVerdicts.descendants();
        if (incident.status() == IncidentStatus.OPEN) {
            if (!descendants.frontier().isEmpty()) {
                throw RefusalCode.CONFLICT.because(
                        "the frontier still has " + descendants.frontier().size() + " to judge");
            }
            List<SourceRevision> unjudged = rootsAndVerdicts.unjudgedOrigins(descendants);
            if (!unjudged.isEmpty()) {
                throw RefusalCode.CONFLICT.because("a root memory came from the live source '"
                        + unjudged.get(0).id() + "'; clear or confirm it");
            }
            List<Change> changes = new QuestionedChanges(rootsAndVerdicts, descendants).unjudged();
            if (!changes.isEmpty()) {
                throw RefusalCode.CONFLICT.because("the attack may have caused the "
                        + changes.get(0).act().wire() + " '" + changes.get(0).id() + "'; clear or confirm that change");
            }
            if (!incident.retestPassed()) {
                throw RefusalCode.CONFLICT.because("the incident has had no passing retest since it last changed");
            }
            context.append(new IncidentClosed(command.id()));
        }
        FreshStarts.afterClosing(context, incident);
        return new Acceptance<>(() -> rootsAndVerdicts.describe(command.id(), descendants, 0), false);
    }

    static void reopenIfClosed(CommandContext context, IncidentState incident) {
        if (incident.status() == IncidentStatus.CLOSED) {
            context.append(new IncidentReopened(incident.id()));
        }
    }

    public static IncidentState notWithdrawn(TenantState state, String id) {
        IncidentState incident = Lookup.incident(state, id);
        if (incident.status() == IncidentStatus.WITHDRAWN) {
            throw RefusalCode.CONFLICT.because("the incident was withdrawn");
        }
        return incident;
    }
}
