package io.memoryledger.core.state;

import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.core.columns.HashIndex;
import io.memoryledger.core.state.StateTables.StepTable;

/** Appends the steps of one event to a session. */
record StepAppender(Session session, long sequence) {
    static StepAppender of(TenantState state, String session, RecordedEvent recorded) {
        return new StepAppender(state.session(session).orElseThrow(), recorded.sequence());
    }

    int add(RecordedStep.Type type, int target) {
        StateTables tables = session.state().tables;
        StepTable steps = tables.steps;
        int step = steps.rows.next();
        steps.session.set(step, session.row());
        steps.kind.set(step, RecordedStep.TYPES.of(type));
        steps.target.set(step, target);
        steps.sequence.set(step, Math.toIntExact(sequence));
        int last = tables.sessions.lastStep.get(session.row());
        if (last == 0) {
            tables.sessions.firstStep.set(session.row(), step);
        } else {
            steps.next.set(last, step);
        }
        tables.sessions.lastStep.set(session.row(), step);
        // Being continued is another session's doing, and shows the conversation nothing.
        if (type != RecordedStep.Type.CONTINUED && session.inConversation()) {
            tables.conversations.activeAt.set(session.row(), Math.toIntExact(sequence));
        }
        return step;
    }

    void saw(Item item) {
        if (session.ownSighting(item.ordinal()) == 0) {
            addSighting(RecordedStep.Type.SAW, item.ordinal());
            ConversationHolds.sighted(session, item);
        }
    }

    void wrote(int item) {
        session.state().tables.items.step.set(item, addSighting(RecordedStep.Type.WROTE, item));
    }

    private int addSighting(RecordedStep.Type type, int item) {
        StateTables tables = session.state().tables;
        int step = add(type, item);
        tables.steps.bySighting.add(step, HashIndex.pair(session.row(), item));
        tables.items.sightings.add(item, step);
        return step;
    }
}
