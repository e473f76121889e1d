package io.memoryledger.core.state;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One walk over what a session has seen, with all that it inherited. It visits each step at most once. */
public final class SeenItems {
    private final TenantState state;
    private final Deque<Span> waiting = new ArrayDeque<>();

    /** For each session that was reached, its first step not yet visited. */
    private final Int2IntMap cursor = new Int2IntOpenHashMap();

    private Predicate<Session> skipped = session -> false;

    private record Span(Session session, int before) {}

    private SeenItems(Session session, int before) {
        state = session.state();
        waiting.add(new Span(session, before));
    }

    public static SeenItems of(Session session) {
        return new SeenItems(session, Integer.MAX_VALUE);
    }

    /** What a session had seen when it took a step. */
    public static SeenItems before(RecordedStep step) {
        return new SeenItems(step.session(), step.row());
    }

    /** Adds what another session had seen at a step. May be called during {@link #anyMatch}. */
    public void include(RecordedStep step) {
        waiting.add(new Span(step.session(), step.row()));
    }

    /** Offers each sighting until one matches. */
    public boolean anyMatch(Predicate<RecordedStep> test) {
        for (Span span = nextSpan(); span != null; span = nextSpan()) {
            int row = cursor.get(span.session().row());
            for (; row != 0 && row < span.before(); row = state.tables.steps.next.get(row)) {
                RecordedStep step = new RecordedStep(state, row);
                if (step.isSighting() && test.test(step)) {
                    return true;
                }
            }
            cursor.put(span.session().row(), row);
        }
        return false;
    }

    public List<RecordedStep> sightings() {
        List<RecordedStep> all = new ArrayList<>();
        anyMatch(step -> !all.add(step));
        return all;
    }

    public boolean includes(Item item) {
        for (Span span = nextSpan(); span != null; span = nextSpan()) {
            int step = span.session().ownSighting(item.ordinal());
            if (step != 0 && step < span.before()) {
                return true;
            }
        }
        return false;
    }

    SeenItems skipping(Predicate<Session> sessions) {
        skipped = sessions;
        return this;
    }

    private @Nullable Span nextSpan() {
        Span span = waiting.poll();
        while (span != null && skipped.test(span.session())) {
            span = waiting.poll();
        }
        if (span != null && !cursor.containsKey(span.session().row())) {
            cursor.put(span.session().row(), span.session().firstStep());
            span.session().inheritedAt().forEach(this::include);
        }
        return span;
    }
}
