package io.memoryledger.projections.incident;

import io.memoryledger.api.event.IncidentEvent.IncidentOpened;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Change;
import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.api.query.ActionSummary;
import io.memoryledger.api.query.GetIncident;
import io.memoryledger.api.query.GetIncident.IncidentDetail;
import io.memoryledger.api.query.IncidentSummary;
import io.memoryledger.api.query.ListIncidents;
import io.memoryledger.api.query.ListIncidents.IncidentPage;
import io.memoryledger.api.query.SessionSummary;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.Descriptions;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.reading.ReasonTexts;
import io.memoryledger.projections.reading.ReplyFromEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Shows and lists incidents. */
public final class IncidentViews {
    private IncidentViews() {}

    public static Answer<IncidentPage> list(TenantData tenant, ListIncidents query) {
        int before = Page.position(query.cursor(), Integer.MAX_VALUE);
        Page<String> ids = tenant.read(view -> Page.of(
                        view.state().incidents().stream()
                                .filter(incident -> incident.openedAt() < before)
                                .filter(incident -> query.status() == null || incident.status() == query.status())
                                .sorted(Comparator.comparingLong(IncidentState::openedAt)
                                        .reversed()),
                        query.limit(),
                        IncidentState::openedAt)
                .map(IncidentState::id));
        Page<ReplyFromEvent<IncidentSummary>> page = ids.map(id -> tenant.read(view -> {
            IncidentState incident = Lookup.incident(view.state(), id);
            return summary(tenant, incident, new HoldExplanations(view, incident));
        }));
        return Answer.withoutText(new IncidentPage(ReplyFromEvent.resolve(tenant, page.entries()), page.next()));
    }

    public static Answer<IncidentDetail> one(TenantData tenant, GetIncident query) {
        Supplier<IncidentDetail> detail = tenant.read(view -> detail(tenant, view, query));
        return Answer.withoutText(detail.get());
    }

    /** Reads the state now; what it returns reads the events, once the lock is given back. */
    static Supplier<IncidentDetail> detail(TenantData tenant, LedgerView view, GetIncident query) {
        IncidentState incident = Lookup.incident(view.state(), query.id());
        HoldExplanations explanations = new HoldExplanations(view, incident);
        ReplyFromEvent<IncidentSummary> summary = summary(tenant, incident, explanations);
        Page<GetIncident.Held> held = Page.slice(explanations.inOrder(), query.limit(), query.cursor())
                .map(explanations::held);
        List<String> unjudged = explanations.unjudgedSources();
        List<Change> changes = explanations.changes().listed();
        ItemRefs cleared = ItemLists.refs(view.state(), incident.notHeld(incident.cleared()));
        ItemRefs triaged = ItemLists.refs(view.state(), incident.notHeld(incident.triaged()));
        List<String> tombstones = List.copyOf(incident.tombstones());
        List<ReplyFromEvent<SessionSummary>> sessions = explanations.descendants.sessions().stream()
                .map(Descriptions::session)
                .toList();
        List<ReplyFromEvent<ActionSummary>> actions = explanations.descendants.actions().stream()
                .map(action -> Descriptions.action(action, view.now()))
                .toList();
        boolean looking = view.state().awaitingLook().contains(incident.id());
        List<GetIncident.EvidenceGap> gaps = explanations.evidenceGaps();
        List<GetIncident.Reconstruction> reconstruct = explanations.reconstructions();
        return () -> {
            RecordedEvent opened = tenant.events().read(summary.sequence(), 1).get(0);
            IncidentSummary figures = summary.complete().apply(opened);
            return new IncidentDetail(
                    figures,
                    ((IncidentOpened) opened.event()).roots(),
                    held.entries(),
                    held.next(),
                    unjudged,
                    changes,
                    cleared,
                    triaged,
                    tombstones,
                    ReplyFromEvent.resolve(tenant, sessions),
                    ReplyFromEvent.resolve(tenant, actions),
                    gaps,
                    reconstruct,
                    toClose(figures, unjudged, changes, looking));
        };
    }

    private static List<String> toClose(
            IncidentSummary incident, List<String> unjudged, List<Change> changes, boolean looking) {
        List<String> left = new ArrayList<>();
        if (incident.status() == IncidentStatus.OPEN) {
            if (looking) {
                left.add("Wait for the look outside the lineage, which may find more suspects.");
            }
            if (incident.frontier() > 0) {
                left.add("Judge the frontier: " + incident.frontier() + " left.");
            }
            if (!unjudged.isEmpty()) {
                left.add("Clear or confirm each live source that a root memory came from: " + unjudged.size()
                        + " left.");
            }
            long changesLeft = changes.stream()
                    .filter(change -> change.standing() == Change.Standing.UNJUDGED)
                    .count();
            if (changesLeft > 0) {
                left.add("Clear or confirm each retraction or supersession that the attack may have caused: "
                        + changesLeft + " left.");
            }
            if (!incident.retestPassed()) {
                left.add("Pass a retest.");
            }
        }
        return left;
    }

    private static ReplyFromEvent<IncidentSummary> summary(
            TenantData tenant, IncidentState incident, HoldExplanations explanations) {
        int frontier = explanations.descendants.frontier().size();
        int toJudge = frontier
                + explanations.unjudgedRevisions().size()
                + explanations.changes().unjudged().size();
        String id = incident.id();
        IncidentStatus status = incident.status();
        int quarantined = incident.quarantined().size();
        int suspect = incident.suspect().size();
        int cleared = incident.notHeld(incident.cleared()).size();
        int released = incident.notHeld(incident.released()).size();
        boolean retestPassed = incident.retestPassed();
        return new ReplyFromEvent<>(
                incident.openedAt(),
                opened -> new IncidentSummary(
                        id,
                        status,
                        opened.at(),
                        opened.actor(),
                        quarantined,
                        suspect,
                        frontier,
                        toJudge,
                        cleared,
                        released,
                        retestPassed,
                        ReasonTexts.beside(tenant, opened.sequence())));
    }
}
