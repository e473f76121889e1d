package io.memoryledger.core.state;

import static io.memoryledger.core.state.EventCases.on;

import io.memoryledger.api.event.ActionEvent;
import io.memoryledger.api.event.ActionEvent.ActionDecided;
import io.memoryledger.api.event.ActionEvent.ActionOutcomeReported;
import io.memoryledger.api.event.ActionEvent.ActionReviewed;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.core.state.StateTables.ActionTable;

/** Folds the gate's decisions, approvals and outcomes. */
record ActionFold(TenantState state, RecordedEvent recorded, ActionTable actions, int row) {
    private static final EventCases<ActionFold, Void> CASES = new EventCases<>(
            ActionEvent.class,
            on(ActionDecided.class, ActionFold::decide),
            on(ActionReviewed.class, ActionFold::review),
            on(ActionOutcomeReported.class, ActionFold::report));

    static void apply(TenantState state, RecordedEvent recorded, ActionEvent event) {
        ActionTable actions = state.tables.actions;
        CASES.apply(new ActionFold(state, recorded, actions, actions.ids.intern(event.action())), event);
    }

    private void decide(ActionDecided decided) {
        StepAppender appender = StepAppender.of(state, decided.session(), recorded);
        actions.refs.intern(TenantState.refName(appender.session(), decided.ref()));
        if (!actions.session.isSet(row)) {
            actions.bySessionAndDigest.add(row, Action.keyOf(appender.session(), decided.digest()));
        }
        actions.session.set(row, appender.session().row());
        actions.name.set(row, state.tables.labels.intern(decided.name()));
        actions.digest.set(row, decided.digest().bits());
        actions.decision.set(row, Action.DECISIONS.of(decided.decision()));
        actions.reason.set(row, Action.REASONS.of(decided.reason()));
        actions.everAllowed.set(row, actions.everAllowed.isSet(row) || decided.decision() == Decision.ALLOW);
        actions.asks.add(row, appender.add(RecordedStep.Type.ASKED, row));
        ConversationFold.of(appender.session(), recorded).asked(row);
    }

    private void review(ActionReviewed reviewed) {
        boolean approved = reviewed.verdict() == Verdict.APPROVE;
        actions.approvedAt.set(row, approved ? recorded.at().toEpochMilli() : 0);
        actions.rejected.set(row, !approved);
        actions.followUps.add(row, Math.toIntExact(recorded.sequence()));
    }

    private void report(ActionOutcomeReported reported) {
        actions.outcome.set(row, Action.OUTCOMES.of(reported.outcome()));
        // One that still waited was allowed by the host's own user.
        actions.everAllowed.set(row, true);
        actions.followUps.add(row, Math.toIntExact(recorded.sequence()));
    }
}
