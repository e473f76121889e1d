package io.memoryledger.core;

import io.memoryledger.api.Call;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.AddReply;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.command.CloseIncident;
import io.memoryledger.api.command.CloseSession;
import io.memoryledger.api.command.ContinueConversation;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.Extract;
import io.memoryledger.api.command.Forget;
import io.memoryledger.api.command.GateAction;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.command.ImportNotes;
import io.memoryledger.api.command.InitPolicy;
import io.memoryledger.api.command.LinkConversation;
import io.memoryledger.api.command.OpenContext;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadMemories;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.ReadmitSubject;
import io.memoryledger.api.command.RebuildMemory;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.Remember;
import io.memoryledger.api.command.RemoveModel;
import io.memoryledger.api.command.ReportOutcome;
import io.memoryledger.api.command.ReportToolOutcome;
import io.memoryledger.api.command.Resume;
import io.memoryledger.api.command.RetestIncident;
import io.memoryledger.api.command.RetractMemory;
import io.memoryledger.api.command.ReviewAction;
import io.memoryledger.api.command.ReviewMemory;
import io.memoryledger.api.command.RevokeKey;
import io.memoryledger.api.command.RotateKey;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.command.SetModel;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.command.Suspend;
import io.memoryledger.api.command.TriageIncident;
import io.memoryledger.api.command.WithdrawIncident;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.core.access.Keys;
import io.memoryledger.core.access.Suspensions;
import io.memoryledger.core.audit.Erasures;
import io.memoryledger.core.audit.Readmissions;
import io.memoryledger.core.audit.RecordAudit;
import io.memoryledger.core.conversation.Additions;
import io.memoryledger.core.conversation.ContextReplies;
import io.memoryledger.core.conversation.Contexts;
import io.memoryledger.core.conversation.Continuations;
import io.memoryledger.core.conversation.ConversationLinks;
import io.memoryledger.core.conversation.Searches;
import io.memoryledger.core.conversation.SessionCalls;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.gate.Gate;
import io.memoryledger.core.incident.Incidents;
import io.memoryledger.core.incident.TriageVerdicts;
import io.memoryledger.core.incident.Verdicts;
import io.memoryledger.core.job.CaptureJobs;
import io.memoryledger.core.job.FailCapture;
import io.memoryledger.core.job.FinishCapture;
import io.memoryledger.core.job.PlanRebuild;
import io.memoryledger.core.job.Rebuilds;
import io.memoryledger.core.job.StartCapture;
import io.memoryledger.core.job.StoreRebuild;
import io.memoryledger.core.lead.LeadTriage;
import io.memoryledger.core.model.Models;
import io.memoryledger.core.policy.Policies;
import io.memoryledger.core.recall.Recalls;
import io.memoryledger.core.review.Reviews;
import io.memoryledger.core.session.JoinSession;
import io.memoryledger.core.session.Sessions;
import io.memoryledger.core.source.Sources;
import io.memoryledger.core.watch.LookOutside;
import io.memoryledger.core.watch.OutsideLook;
import io.memoryledger.core.watch.TriageLateWrites;
import io.memoryledger.core.write.Imports;
import io.memoryledger.core.write.Retractions;
import io.memoryledger.core.write.Writes;
import java.util.Map;
import java.util.function.BiFunction;

/** Which rule decides which command. */
final class Rules {
    private static final Map<Class<?>, BiFunction<CommandContext, Call<?>, Acceptance<?>>> BY_COMMAND = Map.ofEntries(
            rule(CreateTenant.class, Keys::createTenant),
            rule(CreateKey.class, Keys::create),
            rule(RotateKey.class, Keys::rotate),
            rule(RevokeKey.class, Keys::revoke),
            rule(SetPolicy.class, Policies::set),
            rule(InitPolicy.class, Policies::init),
            rule(SetModel.class, Models::set),
            rule(RemoveModel.class, Models::remove),
            rule(StartCapture.class, CaptureJobs::start),
            rule(FailCapture.class, CaptureJobs::fail),
            rule(FinishCapture.class, CaptureJobs::finish),
            // A server takes it apart into the next two, with the model's answer in between.
            rule(RebuildMemory.class, (context, command) -> {
                throw RefusalCode.CONFLICT.because("a rebuild needs a server with a model");
            }),
            rule(PlanRebuild.class, Rebuilds::plan),
            rule(StoreRebuild.class, Rebuilds::store),
            rule(Suspend.class, Suspensions::suspend),
            rule(Resume.class, Suspensions::resume),
            rule(AddMessages.class, Additions::add),
            rule(OpenContext.class, Contexts::open),
            rule(AddReply.class, ContextReplies::add),
            rule(Search.class, Searches::search),
            rule(GateAction.class, SessionCalls::gate),
            rule(Remember.class, SessionCalls::remember),
            rule(Forget.class, SessionCalls::forget),
            rule(ContinueConversation.class, Continuations::continueFrom),
            rule(ReportToolOutcome.class, SessionCalls::report),
            rule(ReadMemories.class, Searches::read),
            rule(LinkConversation.class, ConversationLinks::link),
            rule(RegisterSource.class, Sources::register),
            rule(ReadSource.class, Sources::read),
            rule(OpenSession.class, Sessions::open),
            rule(JoinSession.class, JoinSession::join),
            rule(CloseSession.class, Sessions::close),
            rule(WriteMemory.class, Writes::one),
            rule(WriteMemories.class, Writes::many),
            rule(Extract.class, Writes::extract),
            rule(ImportNotes.class, Imports::add),
            rule(RetractMemory.class, Retractions::retract),
            rule(Recall.class, Recalls::recall),
            rule(AskGate.class, Gate::ask),
            rule(ReportOutcome.class, Gate::report),
            rule(ReviewAction.class, Reviews::action),
            rule(ReviewMemory.class, Reviews::memory),
            rule(OpenIncident.class, OutsideLook::open),
            rule(LookOutside.class, OutsideLook::look),
            rule(TriageLateWrites.class, TriageLateWrites::run),
            rule(GiveVerdicts.class, Verdicts::give),
            rule(TriageIncident.class, TriageVerdicts::give),
            rule(LeadTriage.class, LeadTriage::run),
            rule(WithdrawIncident.class, Incidents::withdraw),
            rule(RetestIncident.class, OutsideLook::retest),
            rule(CloseIncident.class, Incidents::close),
            rule(Erase.class, Erasures::erase),
            rule(ReadmitSubject.class, Readmissions::readmit),
            rule(RecordAudit.class, RecordAudit::record));

    private Rules() {}

    @SuppressWarnings("unchecked") // rule() ties each command's reply type to its rule's.
    static <R> Acceptance<R> decide(CommandContext context, Call<R> command) {
        var rule = BY_COMMAND.get(command.getClass());
        if (rule == null) {
            throw RefusalCode.INVALID_REQUEST.because(command.getClass().getName() + " is not a command");
        }
        return (Acceptance<R>) rule.apply(context, command);
    }

    private static <R, C extends Call<R>> Map.Entry<Class<?>, BiFunction<CommandContext, Call<?>, Acceptance<?>>> rule(
            Class<C> type, BiFunction<CommandContext, C, Acceptance<R>> rule) {
        return Map.entry(type, (context, command) -> rule.apply(context, type.cast(command)));
    }
}
