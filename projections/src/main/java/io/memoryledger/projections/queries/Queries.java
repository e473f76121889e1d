package io.memoryledger.projections.queries;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.query.ExportSubject;
import io.memoryledger.api.query.FindIds;
import io.memoryledger.api.query.GetAction;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.api.query.GetCapture;
import io.memoryledger.api.query.GetConversation;
import io.memoryledger.api.query.GetFrontier;
import io.memoryledger.api.query.GetIncident;
import io.memoryledger.api.query.GetLineage;
import io.memoryledger.api.query.GetMemory;
import io.memoryledger.api.query.GetModel;
import io.memoryledger.api.query.GetOverview;
import io.memoryledger.api.query.GetPolicy;
import io.memoryledger.api.query.GetReplay;
import io.memoryledger.api.query.GetReport;
import io.memoryledger.api.query.GetReportMarkdown;
import io.memoryledger.api.query.GetSession;
import io.memoryledger.api.query.GetSource;
import io.memoryledger.api.query.GetTimeline;
import io.memoryledger.api.query.GetTimelineCsv;
import io.memoryledger.api.query.ListActions;
import io.memoryledger.api.query.ListCaptures;
import io.memoryledger.api.query.ListChanges;
import io.memoryledger.api.query.ListConversations;
import io.memoryledger.api.query.ListEvents;
import io.memoryledger.api.query.ListIncidents;
import io.memoryledger.api.query.ListKeys;
import io.memoryledger.api.query.ListLeads;
import io.memoryledger.api.query.ListMemories;
import io.memoryledger.api.query.ListRecallable;
import io.memoryledger.api.query.ListRecalls;
import io.memoryledger.api.query.ListReviews;
import io.memoryledger.api.query.ListSessions;
import io.memoryledger.api.query.ListSources;
import io.memoryledger.api.query.ListSubjects;
import io.memoryledger.api.query.ListSuspensions;
import io.memoryledger.api.query.ListVersions;
import io.memoryledger.api.query.Query;
import io.memoryledger.api.query.SearchMemories;
import io.memoryledger.api.query.SuggestPolicy;
import io.memoryledger.api.query.Trace;
import io.memoryledger.core.state.SubjectFields;
import io.memoryledger.core.subject.CallSubjects;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.access.AccessViews;
import io.memoryledger.projections.actions.ActionViews;
import io.memoryledger.projections.actions.PolicySuggestion;
import io.memoryledger.projections.events.EventPages;
import io.memoryledger.projections.ids.IdSearch;
import io.memoryledger.projections.incident.Frontier;
import io.memoryledger.projections.incident.IncidentViews;
import io.memoryledger.projections.incident.Reports;
import io.memoryledger.projections.jobs.JobViews;
import io.memoryledger.projections.leads.LeadViews;
import io.memoryledger.projections.lineage.GraphSteps;
import io.memoryledger.projections.lineage.Lineages;
import io.memoryledger.projections.memories.MemoryLists;
import io.memoryledger.projections.memories.MemorySearch;
import io.memoryledger.projections.memories.Versions;
import io.memoryledger.projections.overview.Overviews;
import io.memoryledger.projections.past.Differences;
import io.memoryledger.projections.review.ReviewQueue;
import io.memoryledger.projections.sessions.ConversationViews;
import io.memoryledger.projections.sessions.SessionViews;
import io.memoryledger.projections.sources.SourceViews;
import io.memoryledger.projections.subjects.SubjectExports;
import io.memoryledger.projections.subjects.SubjectList;
import io.memoryledger.projections.timeline.Timelines;
import io.memoryledger.projections.trace.Traces;
import java.util.Map;
import java.util.function.BiFunction;

/** Which projection answers which query. The caller has checked the key, the permission and the fields. */
public final class Queries {
    private static final Map<Class<?>, BiFunction<TenantData, Query<?>, Answer<?>>> PROJECTIONS = Map.ofEntries(
            on(GetPolicy.class, (tenant, query) -> AccessViews.policy(tenant)),
            on(SuggestPolicy.class, (tenant, query) -> PolicySuggestion.of(tenant)),
            on(ListLeads.class, LeadViews::list),
            on(GetModel.class, (tenant, query) -> AccessViews.model(tenant)),
            on(ListCaptures.class, JobViews::list),
            on(GetMemory.class, MemoryLists::one),
            on(ListMemories.class, MemoryLists::list),
            on(ListEvents.class, EventPages::list),
            on(GetOverview.class, (tenant, query) -> Overviews.of(tenant)),
            on(ListKeys.class, (tenant, query) -> AccessViews.keys(tenant)),
            on(ListSubjects.class, SubjectList::page),
            on(ExportSubject.class, SubjectExports::page),
            on(ListSuspensions.class, (tenant, query) -> AccessViews.suspensions(tenant)),
            on(SearchMemories.class, MemorySearch::find),
            on(ListVersions.class, Versions::of),
            on(ListRecalls.class, SessionViews::recalls),
            on(ListRecallable.class, MemoryLists::recallable),
            on(ListChanges.class, Differences::between),
            on(ListSources.class, SourceViews::list),
            on(GetSource.class, SourceViews::one),
            on(ListSessions.class, SessionViews::list),
            on(GetSession.class, SessionViews::one),
            on(ListConversations.class, ConversationViews::list),
            on(GetConversation.class, ConversationViews::one),
            on(ListActions.class, ActionViews::list),
            on(GetAction.class, ActionViews::one),
            on(ListReviews.class, ReviewQueue::list),
            on(Trace.class, Traces::of),
            on(ListIncidents.class, IncidentViews::list),
            on(GetIncident.class, IncidentViews::one),
            on(GetFrontier.class, Frontier::of),
            on(GetReport.class, Reports::data),
            on(GetReportMarkdown.class, Reports::markdown),
            on(GetReplay.class, GraphSteps::of),
            on(FindIds.class, IdSearch::find),
            on(GetTimeline.class, Timelines::page),
            on(GetTimelineCsv.class, Timelines::csv),
            on(GetLineage.class, Lineages::of));

    private Queries() {}

    /** {@code key} is the id of the key that asks. */
    public static <R> Answer<R> answer(TenantData tenant, String key, Query<R> query) {
        Query<R> withHandles = SubjectFields.in(query).isEmpty()
                ? query
                : tenant.read(view ->
                        new CallSubjects<>(view.state(), view.contents(), tenant.hasher(), key, query).withHandles());
        Answer<R> answer = project(tenant, key, withHandles);
        return new Answer<>(tenant.withSubjectIds(answer.reply()), answer.shown());
    }

    @SuppressWarnings("unchecked") // The signature of `on` ties each query's type to its reply's.
    private static <R> Answer<R> project(TenantData tenant, String key, Query<R> query) {
        if (query instanceof GetCaller) {
            return (Answer<R>) AccessViews.caller(tenant, key);
        }
        if (query instanceof GetCapture capture) {
            return (Answer<R>) JobViews.one(tenant, key, capture);
        }
        BiFunction<TenantData, Query<?>, Answer<?>> projection = PROJECTIONS.get(query.getClass());
        if (projection == null) {
            throw RefusalCode.INVALID_REQUEST.because(
                    query.getClass().getSimpleName() + " needs a ledger with storage and a witness");
        }
        return (Answer<R>) projection.apply(tenant, query);
    }

    private static <R, Q extends Query<R>> Map.Entry<Class<?>, BiFunction<TenantData, Query<?>, Answer<?>>> on(
            Class<Q> type, BiFunction<TenantData, Q, Answer<R>> projection) {
        return Map.entry(type, (tenant, query) -> projection.apply(tenant, type.cast(query)));
    }
}
