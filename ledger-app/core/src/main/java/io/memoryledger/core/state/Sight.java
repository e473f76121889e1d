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
public final class Sight {
    private final TenantState state;
    private final Deque<Span> waiting = new ArrayDeque<>();

    /** For each session that was reached, its first step not yet visited. */
    private final Int2IntMap cursor = new Int2IntOpenHashMap();

    private Predicate<Session> skipped = session -> false;

    private record Span(Session session, int before) {}

    private Sight(Session session, int before) {
        state = session.state();
        waiting.add(new Span(session, before));
    }

    public static Sight of(Session session) {
        return new Sight(session, Integer.MAX_VALUE);
    }

    /** What a session had seen when it took a step. */
    public static Sight before(Step step) {
        return new Sight(step.session(), step.row());
    }

    /** Adds what another session had seen at a step. May be called during {@link #anyMatch}. */
    public void include(Step step) {
        waiting.add(new Span(step.session(), step.row()));
    }

    /** Offers each sighting until one matches. */
    public boolean anyMatch(Predicate<Step> test) {
        for (Span span = nextSpan(); span != null; span = nextSpan()) {
            int row = cursor.get(span.session().row());
            for (; row != 0 && row < span.before(); row = state.tables.steps.next.get(row)) {
                Step step = new Step(state, row);
                if (step.isSighting() && test.test(step)) {
                    return true;
                }
            }
            cursor.put(span.session().row(), row);
        }
        return false;
    }

    public List<Step> sightings() {
        List<Step> all = new ArrayList<>();
        anyMatch(step -> !all.add(step));
        return all;
    }

    boolean includes(Item item) {
        for (Span span = nextSpan(); span != null; span = nextSpan()) {
            int step = span.session().ownSighting(item.ordinal());
            if (step != 0 && step < span.before()) {
                return true;
            }
        }
        return false;
    }

    Sight skipping(Predicate<Session> sessions) {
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
