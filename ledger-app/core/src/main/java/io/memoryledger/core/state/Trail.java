package io.memoryledger.core.state;

import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.core.columns.HashIndex;
import io.memoryledger.core.state.Tables.StepTable;

/** Appends the steps of one event to a session. */
record Trail(Session session, long sequence) {
    static Trail of(TenantState state, String session, RecordedEvent recorded) {
        return new Trail(state.session(session).orElseThrow(), recorded.sequence());
    }

    int add(Step.Type type, int target) {
        Tables tables = session.state().tables;
        StepTable steps = tables.steps;
        int step = steps.rows.next();
        steps.session.set(step, session.row());
        steps.kind.set(step, Step.TYPES.of(type));
        steps.target.set(step, target);
        steps.sequence.set(step, Math.toIntExact(sequence));
        int last = tables.sessions.lastStep.get(session.row());
        if (last == 0) {
            tables.sessions.firstStep.set(session.row(), step);
        } else {
            steps.next.set(last, step);
        }
        tables.sessions.lastStep.set(session.row(), step);
        return step;
    }

    void saw(Item item) {
        if (session.ownSighting(item.ordinal()) == 0) {
            sight(Step.Type.SAW, item.ordinal());
        }
    }

    void wrote(int item) {
        session.state().tables.items.step.set(item, sight(Step.Type.WROTE, item));
    }

    private int sight(Step.Type type, int item) {
        Tables tables = session.state().tables;
        int step = add(type, item);
        tables.steps.bySighting.add(step, HashIndex.pair(session.row(), item));
        tables.items.sightings.add(item, step);
        return step;
    }
}
