package io.memoryledger.core;

import io.memoryledger.api.Call;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.command.OpenContext;
import io.memoryledger.api.event.AuditEvent.ItemsErased;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.conversation.SessionCalls;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.decision.Environment;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.decision.SearchResults;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.input.CallValidator;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.subject.CallSubjects;
import io.memoryledger.core.subject.PseudonymEvents;
import io.memoryledger.core.subject.SubjectIds;
import io.memoryledger.core.watch.Arrivals;
import io.memoryledger.core.write.RefusedWrites;
import java.util.List;
import java.util.function.Consumer;

/** Decides one tenant's commands, one at a time. */
public record Decider(String tenant, TenantState state, Environment environment) {
    /**
     * Checks the key, the permission and the fields, and runs the command's rule, which never sees a subject's id.
     *
     * @param append stores an event, and folds it into the state before it returns
     */
    public <R> Result<R> decide(Submission<R> submission, Consumer<RecordedEvent> append) {
        // Decided again, a context leaves out the messages that were held as they arrived, and so is clean.
        return decide(submission, append, submission.command() instanceof OpenContext);
    }

    private <R> Result<R> decide(Submission<R> submission, Consumer<RecordedEvent> append, boolean againIfHeld) {
        Call<R> command = submission.command();
        CommandContext context = new CommandContext(state, environment, submission);
        CallSubjects<Call<R>> subjects = null;
        Acceptance<R> acceptance;
        try {
            Access.authorize(state, submission.actor(), command.getClass(), context.now());
            subjects = new CallSubjects<>(state, context.contents(), context.hasher(), submission.actor(), command);
            Access.authorizeContent(context, subjects.withHandles());
            CallValidator.check(command, environment.limits());
            SessionCalls.enterFirst(context, subjects.withHandles());
            PseudonymEvents.apply(context, subjects);
            commit(context, submission, append);
            acceptance = Rules.decide(context, subjects.withHandles());
            PseudonymEvents.apply(context, subjects);
        } catch (LedgerException refusal) {
            RefusedWrites.eventFor(state, command, refusal)
                    .ifPresent(event -> append.accept(next(context, submission, event)));
            return new Result.Refused<>(subjects == null ? refusal : subjects.reworded(refusal));
        }
        int itemsBefore = state.itemCount();
        if (commitWatched(context, submission, append) && againIfHeld) {
            return decide(submission, append, false);
        }
        Arrivals.keepWatchReady(context);
        SubjectIds ids = new SubjectIds(state.subjects(), context.contents(), context.hasher());
        return new Result.Accepted<>(
                subjects.shownIn(acceptance.reply().get(), ids),
                acceptance.created(),
                !state.awaitingLook().isEmpty(),
                Arrivals.triagesDue(context, itemsBefore));
    }

    /** Runs a rule that no command reaches, as a restore does. */
    public void asOperator(Consumer<CommandContext> rule, Consumer<RecordedEvent> append) {
        Submission<Void> submission = new Submission<>(RecordedEvent.OPERATOR, new Call<>() {}, SearchResults.NONE);
        CommandContext context = new CommandContext(state, environment, submission);
        rule.accept(context);
        commit(context, submission, append);
    }

    /** Says whether an incident's watch caught something that was stored. */
    private boolean commitWatched(CommandContext context, Submission<?> submission, Consumer<RecordedEvent> append) {
        List<CommandContext.Draft> drafts = List.copyOf(context.drafts());
        int itemsBefore = state.itemCount();
        commit(context, submission, append);
        boolean caught = Arrivals.check(context, drafts, itemsBefore);
        commit(context, submission, append);
        return caught;
    }

    private void commit(CommandContext context, Submission<?> submission, Consumer<RecordedEvent> append) {
        for (CommandContext.Draft draft : context.takeDrafts()) {
            if (draft.content() != null) {
                environment
                        .contents()
                        .put(
                                state.size(),
                                draft.content().salt().array(),
                                draft.content().json());
            }
            if (draft.event() instanceof ItemsErased erased) {
                environment.contents().erase(erased.contents());
            }
            append.accept(next(context, submission, draft.event()));
        }
    }

    private RecordedEvent next(CommandContext context, Submission<?> submission, Event event) {
        return new RecordedEvent(
                tenant, state.size(), context.now(), submission.actor(), event, submission.correlation());
    }
}
