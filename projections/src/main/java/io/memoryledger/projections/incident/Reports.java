package io.memoryledger.projections.incident;

import io.memoryledger.api.event.IncidentEvent.IncidentRetested;
import io.memoryledger.api.event.IncidentEvent.IncidentWithdrawn;
import io.memoryledger.api.event.IncidentEvent.SuspectsTriaged;
import io.memoryledger.api.event.IncidentEvent.VerdictsGiven;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Retest;
import io.memoryledger.api.proof.Origin;
import io.memoryledger.api.query.GetIncident;
import io.memoryledger.api.query.GetReport;
import io.memoryledger.api.query.GetReport.Excerpt;
import io.memoryledger.api.query.GetReport.Report;
import io.memoryledger.api.query.GetReport.RetestRun;
import io.memoryledger.api.query.GetReportMarkdown;
import io.memoryledger.api.query.GetTimeline;
import io.memoryledger.api.query.ListLeads;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.leads.LeadViews;
import io.memoryledger.projections.reading.Descriptions;
import io.memoryledger.projections.reading.EventsAt;
import io.memoryledger.projections.reading.Excerpts;
import io.memoryledger.projections.reading.ReasonTexts;
import io.memoryledger.projections.reading.ReplyFromEvent;
import io.memoryledger.projections.timeline.Timelines;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers an incident's report. */
public final class Reports {
    private static final int MOST_EXCERPTS = 50;

    private record Gathered(
            String origin,
            long size,
            Instant now,
            Supplier<GetIncident.IncidentDetail> detail,
            IntList roots,
            ItemRefs moreRoots,
            List<Long> events,
            Items cleared,
            Items released,
            List<ListLeads.Lead> leads,
            List<ReplyFromEvent<RetestRun>> retests) {}

    private Reports() {}

    public static Answer<String> markdown(TenantData tenant, GetReportMarkdown query) {
        Answer<Report> report = data(tenant, new GetReport(query.id()));
        return new Answer<>(MarkdownReport.of(tenant.withSubjectIds(report.reply())), report.shown());
    }

    public static Answer<Report> data(TenantData tenant, GetReport query) {
        Gathered gathered = tenant.read(view -> gather(tenant, view, query.id()));
        Excerpts texts = Excerpts.of(tenant, gathered.roots().intStream());
        List<Excerpt> roots = tenant.read(view -> gathered.roots()
                .intStream()
                .mapToObj(view.state()::item)
                .map(root -> new Excerpt(
                        Descriptions.type(root), root.id(), Descriptions.revision(root), texts.get(root.ordinal())))
                .toList());
        EventsAt found = EventsAt.of(tenant, gathered.events().stream());
        List<RecordedEvent> events = gathered.events().stream().map(found::get).toList();
        Report report = new Report(
                gathered.origin(),
                gathered.size(),
                gathered.now(),
                gathered.detail().get(),
                roots,
                gathered.moreRoots(),
                confirmed(events),
                withdrawal(tenant, events),
                gathered.cleared(),
                gathered.released(),
                triages(events),
                ReplyFromEvent.resolve(tenant, gathered.retests()),
                gathered.leads(),
                Timelines.whole(tenant, GetTimeline.ofIncident(query.id())).stream()
                        .filter(entry -> entry.sequence() < gathered.size())
                        .toList());
        boolean marked = report.retests().stream().anyMatch(retest -> retest.marker() != null);
        return marked ? Answer.showing(report, texts.shown(tenant)) : texts.shownIn(tenant, report);
    }

    private static Gathered gather(TenantData tenant, LedgerView view, String id) {
        TenantState state = view.state();
        IncidentState incident = Lookup.incident(state, id);

        return new Gathered(
                new Origin(state.tenant(), state.log()).format(),
                state.size(),
                view.now(),
                IncidentViews.detail(tenant, view, new GetIncident(id, Integer.MAX_VALUE, null)),
                IntArrayList.toList(incident.roots().intStream().limit(MOST_EXCERPTS)),
                ItemLists.refs(
                        state, IntArrayList.toList(incident.roots().intStream().skip(MOST_EXCERPTS))),
                List.copyOf(incident.events()),
                ItemLists.items(state, incident.notHeld(incident.cleared())),
                ItemLists.items(state, incident.notHeld(incident.released())),
                LeadViews.of(state, incident).stream().map(LeadViews::describe).toList(),
                incident.retests().stream()
                        .map(sequence -> new ReplyFromEvent<>(sequence, recorded -> retest(tenant, recorded)))
                        .toList());
    }

    private static ItemRefs confirmed(List<RecordedEvent> events) {
        List<ItemRefs> each = events.stream()
                .flatMap(recorded ->
                        Stream.ofNullable(recorded.event() instanceof VerdictsGiven given ? given.confirmed() : null))
                .toList();
        return new ItemRefs(
                each.stream()
                        .flatMap(refs -> refs.memories().stream())
                        .distinct()
                        .toList(),
                each.stream()
                        .flatMap(refs -> refs.sources().stream())
                        .distinct()
                        .toList());
    }

    private static List<GetReport.TriageRun> triages(List<RecordedEvent> events) {
        return events.stream()
                .flatMap(recorded -> recorded.event() instanceof SuspectsTriaged run
                        ? Stream.of(new GetReport.TriageRun(
                                recorded.at(),
                                recorded.actor(),
                                run.method(),
                                run.cleared().size(),
                                run.takenBack().size()))
                        : Stream.empty())
                .toList();
    }

    private static GetReport.@Nullable Withdrawal withdrawal(TenantData tenant, List<RecordedEvent> events) {
        return events.stream()
                .filter(recorded -> recorded.event() instanceof IncidentWithdrawn)
                .findFirst()
                .map(recorded -> new GetReport.Withdrawal(
                        recorded.at(), recorded.actor(), ReasonTexts.beside(tenant, recorded.sequence())))
                .orElse(null);
    }

    private static RetestRun retest(TenantData tenant, RecordedEvent recorded) {
        Retest result = ((IncidentRetested) recorded.event()).result();
        return new RetestRun(
                recorded.at(),
                recorded.actor(),
                ReasonTexts.beside(tenant, recorded.sequence()),
                result.passed(),
                result.checks());
    }
}
