package io.memoryledger.core.gate;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.command.AskGate.Answer;
import io.memoryledger.api.command.ReportOutcome;
import io.memoryledger.api.event.ActionEvent.ActionDecided;
import io.memoryledger.api.event.ActionEvent.ActionOutcomeReported;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.DenialReason;
import io.memoryledger.api.model.Id;
import io.memoryledger.api.model.Outcome;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.lead.Leads;
import io.memoryledger.core.lead.StoppedAction;
import io.memoryledger.core.policy.Approvals;
import io.memoryledger.core.session.Sessions;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides on an action, step by step, each time that it is asked. */
public final class Gate {
    private Gate() {}

    public static Acceptance<Answer> ask(CommandContext context, AskGate command) {
        return ask(context, Sessions.stillOpen(context.state(), context.key(), command.session()), command);
    }

    /** A model repeats a call that waited, and in a conversation its host need not have kept a ref for it. */
    static Optional<Action> earlier(Session session, @Nullable String ref, Digest digest) {
        if (ref != null) {
            return session.state().action(session, ref);
        }
        return session.inConversation() ? Action.underReview(session, digest) : Optional.empty();
    }

    public static Acceptance<Answer> ask(CommandContext context, Session session, AskGate command) {
        Digest digest = context.hasher().ofAction(command.name(), command.arguments());
        Optional<Action> earlier = earlier(session, command.ref(), digest);
        if (earlier.isPresent() && !earlier.get().digest().equals(digest)) {
            throw RefusalCode.CONFLICT.because("ref: it was used in this session with another name or other arguments");
        }
        List<Action> inherited = inheritedActions(session, command.ref());
        List<Action> executed = inherited.stream()
                .filter(action -> action.outcome().equals(Optional.of(Outcome.EXECUTED)))
                .toList();
        if (!executed.isEmpty()
                && executed.stream().noneMatch(action -> action.digest().equals(digest))) {
            throw RefusalCode.CONFLICT.because(
                    "ref: a session that this one continues executed it with another name or other arguments");
        }
        DenialReason reason = executed.isEmpty()
                ? Denials.of(context.read(view -> view), context.hasher(), session, command, earlier)
                : DenialReason.ALREADY_DONE;
        CheckedText text = new CheckedText(context, session, command);
        Decision decision = Decision.DENY;
        if (reason == null) {
            boolean approved =
                    earlier.filter(action -> action.approved(context.now())).isPresent();
            decision = !approved && needsApproval(session, command, text) ? Decision.NEEDS_APPROVAL : Decision.ALLOW;
        }
        Answer answer = new Answer(
                earlier.map(Action::id).orElseGet(() -> context.newId("act")),
                decision,
                reason,
                decision == Decision.ALLOW
                        && Stream.concat(earlier.stream(), inherited.stream())
                                .anyMatch(action -> action.everAllowed()
                                        && action.outcome().isEmpty()
                                        && action.digest().equals(digest)));
        context.append(
                new Content.OfAction(command.arguments()),
                commitment -> new ActionDecided(
                        answer.id(),
                        command.session(),
                        earlier.map(Action::ref).orElse(requireNonNullElse(command.ref(), answer.id())),
                        command.name(),
                        digest,
                        answer.decision(),
                        reason,
                        answer.repeat(),
                        commitment));
        if (mayRaiseLead(session, answer, earlier)) {
            Leads.afterStop(
                    context,
                    session,
                    new StoppedAction(command.name(), answer, Denials.refusedValues(context, session, command, reason)),
                    text.whole());
        }
        return Acceptance.of(answer);
    }

    public static Acceptance<Id> report(CommandContext context, ReportOutcome command) {
        Action action = context.state()
                .action(command.id())
                .filter(known -> context.key().reaches(known.session()))
                .orElseThrow(() -> Lookup.missing("action", command.id()));
        if (!action.everAllowed()) {
            throw RefusalCode.CONFLICT.because("the action was never allowed, so it has no outcome");
        }
        return record(context, action, command.outcome());
    }

    public static Acceptance<Id> record(CommandContext context, Action action, Outcome outcome) {
        Optional<Outcome> reported = action.outcome();
        if (reported.isEmpty()) {
            context.append(new ActionOutcomeReported(action.id(), outcome));
        } else if (reported.get() != outcome) {
            throw RefusalCode.CONFLICT.because(
                    "outcome: it was reported as " + reported.get().wire());
        }
        return Acceptance.of(new Id(action.id()));
    }

    /** What this ref stands for in the sessions that this one continues, directly or not. */
    private static List<Action> inheritedActions(Session session, @Nullable String ref) {
        if (ref == null) {
            return List.of();
        }
        return session.continued().stream()
                .flatMap(earlier -> session.state().action(earlier, ref).stream())
                .toList();
    }

    private static boolean needsApproval(Session session, AskGate command, CheckedText text) {
        TenantState state = session.state();
        return switch (Approvals.of(state.policy().ruleFor(command.name()).orElseThrow(), command.arguments())) {
            case NEVER -> false;
            case IF_UNGROUNDED -> state.trust().sawUntrusted(session) && !text.groundsAction();
            case IF_UNVERIFIED -> state.trust().sawUntrusted(session);
            case ALWAYS -> true;
        };
    }

    /** Asking again, as a host does while it waits, is nothing new. Nor is a retry of what has run. */
    private static boolean mayRaiseLead(Session session, Answer answer, Optional<Action> earlier) {
        return answer.decision() != Decision.ALLOW
                && answer.reason() != DenialReason.ALREADY_DONE
                && earlier.filter(action -> action.decision() == answer.decision())
                        .isEmpty()
                && session.state().trust().sawUntrusted(session);
    }
}
