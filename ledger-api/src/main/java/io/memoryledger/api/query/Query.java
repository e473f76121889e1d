package io.memoryledger.api.query;

import io.memoryledger.api.Call;

/**
 * A call that is answered from a projection. It sees every write acknowledged before it.
 *
 * @param <R> the reply
 */
public sealed interface Query<R> extends Call<R>
        permits GetCaller,
                GetMemory,
                GetPolicy,
                SuggestPolicy,
                ListLeads,
                GetModel,
                GetCapture,
                ListCaptures,
                ListEvents,
                ListMemories,
                GetOverview,
                ListKeys,
                ListTenants,
                ListSubjects,
                ExportSubject,
                ListSuspensions,
                SearchMemories,
                ListVersions,
                ListRecalls,
                ListRecallable,
                ListChanges,
                ListSources,
                GetSource,
                ListSessions,
                GetSession,
                ListConversations,
                GetConversation,
                ListActions,
                GetAction,
                ListReviews,
                Trace,
                ListIncidents,
                GetIncident,
                GetFrontier,
                GetReport,
                GetReportMarkdown,
                GetTimeline,
                GetTimelineCsv,
                GetLineage,
                GetReplay,
                FindIds,
                GetErasureStatus,
                GetCheckpoint,
                GetConsistencyProof,
                GetInclusionProof,
                GetVerification,
                StartVerification,
                GetVerifierKey,
                ListEventContents {}
