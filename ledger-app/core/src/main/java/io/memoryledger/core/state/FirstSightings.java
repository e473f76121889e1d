package io.memoryledger.core.state;

import io.memoryledger.core.columns.Columns;
import io.memoryledger.core.columns.IntColumn;
import java.util.function.Predicate;

/**
 * For each session, the step at which it first saw an item that meets a test. Steps are gone through once, in order, so
 * the test may ask {@link #before} about the step that wrote its item.
 */
final class FirstSightings {
    private final TenantState state;
    private final Predicate<RecordedStep> test;
    private final Columns columns = new Columns();
    private final IntColumn firstOfSession = columns.ints();
    private int lastDone;

    FirstSightings(TenantState state, Predicate<RecordedStep> test) {
        this.state = state;
        this.test = test;
    }

    void catchUp() {
        while (lastDone < state.tables.steps.rows.last()) {
            RecordedStep step = new RecordedStep(state, ++lastDone);
            if (step.type() == RecordedStep.Type.CONTINUED) {
                if (any(step.session())) {
                    mark(step.continuation(), step);
                }
            } else if (step.isSighting() && test.test(step)) {
                mark(step.session(), step);
            }
        }
    }

    /** For when the test's answers from this step on may have changed. */
    void forgetFrom(int row) {
        for (; lastDone >= row; lastDone--) {
            RecordedStep step = new RecordedStep(state, lastDone);
            Session marked = step.type() == RecordedStep.Type.CONTINUED ? step.continuation() : step.session();
            if (firstOfSession.get(marked.row()) == lastDone) {
                firstOfSession.set(marked.row(), 0);
            }
        }
    }

    boolean any(Session session) {
        return firstOfSession.isSet(session.row());
    }

    boolean before(RecordedStep step) {
        return any(step.session()) && firstOfSession.get(step.session().row()) < step.row();
    }

    long heapBytes() {
        return columns.heapBytes();
    }

    private void mark(Session session, RecordedStep step) {
        if (!any(session)) {
            firstOfSession.set(session.row(), step.row());
        }
    }
}
