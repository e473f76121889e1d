package io.memoryledger.core.conversation;

import io.memoryledger.api.Call;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.command.ConversationCall;
import io.memoryledger.api.command.Forget;
import io.memoryledger.api.command.GateAction;
import io.memoryledger.api.command.Remember;
import io.memoryledger.api.command.ReportToolOutcome;
import io.memoryledger.api.command.RetractMemory;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.Id;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.access.Suspensions;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.gate.Gate;
import io.memoryledger.core.gate.GateSearch;
import io.memoryledger.core.session.Sessions;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.StoredConversation;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.write.Retractions;
import io.memoryledger.core.write.Writes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The calls that a session's own rules decide in a conversation. Those rules read a stored session, so the conversation
 * is entered in a step of its own, whose events are folded first. What it has seen is true even if the rule refuses.
 */
public final class SessionCalls {
    private SessionCalls() {}

    /** Drafts that first step, if the command has one. */
    public static void enterFirst(CommandContext context, Call<?> command) {
        if (command instanceof GateAction gate) {
            OpenConversation.enter(context, gate);
        } else if (command instanceof Forget forget) {
            Suspensions.refuseSuspendedWriter(context);
            OpenConversation.enter(context, forget);
        } else if (command instanceof Remember remember) {
            Writes.checkShape(context, remember);
            Suspensions.refuseSuspendedWriter(context);
            OpenConversation conversation = OpenConversation.enter(context, remember);
            Write write = remember.write();
            conversation.see(Stream.concat(write.parents().stream(), Stream.ofNullable(write.supersedes()))
                    .flatMap(id -> context.state().memory(id).stream())
                    .filter(memory -> memory.recallableBy(conversation.subject(), context.now()))
                    .toList());
        }
    }

    /** What the conversation will have seen once it is entered, if nothing happens meanwhile. */
    public static GateSearch.Asker askerOf(LedgerView view, Hasher hasher, Key key, GateAction command) {
        String subject = Access.requiredSubjectOf(key, command.subject());
        Optional<StoredConversation> known =
                StoredConversation.find(view.state(), hasher.ofConversation(subject, command.conversation()));
        return new GateSearch.Asker(
                known.map(StoredConversation::session).filter(session -> !session.closed()),
                StoredConversation.find(view.state(), hasher.ofConversation(subject, null))
                        .map(standing -> OpenConversation.unnamedResults(standing, known, view.now()))
                        .orElse(List.of()));
    }

    public static Acceptance<AskGate.Answer> gate(CommandContext context, GateAction command) {
        Session session = entered(context, command);
        return Gate.ask(
                context, session, new AskGate(session.id(), command.ref(), command.name(), command.arguments()));
    }

    public static Acceptance<Memory> remember(CommandContext context, Remember command) {
        Session session = entered(context, command);
        Sessions.refuseIfCompromised(session);
        return Writes.inConversation(context, session, command);
    }

    public static Acceptance<RetractMemory.Retracted> forget(CommandContext context, Forget command) {
        Session session = entered(context, command);
        Sessions.refuseIfCompromised(session);
        return Retractions.retract(context, session, command.id(), command.others());
    }

    public static Acceptance<Id> report(CommandContext context, ReportToolOutcome command) {
        String subject = Access.requiredSubjectOf(context.key(), command.subject());
        Action action = StoredConversation.find(
                        context.state(), context.hasher().ofConversation(subject, command.conversation()))
                .flatMap(conversation -> context.state().action(conversation.session(), command.ref()))
                .orElseThrow(() ->
                        RefusalCode.NOT_FOUND.because("ref: the gate was not asked about it in this conversation"));
        if (!action.everAllowed() && action.decision() == Decision.DENY) {
            throw RefusalCode.CONFLICT.because("the action was denied, so it has no outcome");
        }
        return Gate.record(context, action, command.outcome());
    }

    private static Session entered(CommandContext context, ConversationCall call) {
        String subject = Access.requiredSubjectOf(context.key(), call.subject());
        return StoredConversation.find(context.state(), context.hasher().ofConversation(subject, call.conversation()))
                .orElseThrow()
                .session();
    }
}
