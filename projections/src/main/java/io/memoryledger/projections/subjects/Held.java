package io.memoryledger.projections.subjects;

import io.memoryledger.api.query.ActionSummary;
import io.memoryledger.api.query.ExportSubject;
import io.memoryledger.api.query.SessionSummary;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.projections.reading.Descriptions;
import io.memoryledger.projections.reading.MemoryWithoutText;
import io.memoryledger.projections.reading.ReplyFromEvent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * One thing that is held on a subject, without its text.
 *
 * @param sequence of the event that made it, which orders an export and is its cursor
 * @param text the sequence of the event beside which its text is stored, if it has any
 */
record Held(long sequence, long text, Part what) {
    sealed interface Part {}

    record OfMemory(MemoryWithoutText memory) implements Part {}

    record OfKey(Key key) implements Part {}

    record OfSource(int ordinal, ExportSubject.ExportedSource withoutText) implements Part {}

    record OfQuery() implements Part {}

    record OfAction(ReplyFromEvent<ActionSummary> summary) implements Part {}

    record OfSession(ReplyFromEvent<SessionSummary> summary) implements Part {}

    /** The first {@code most} after this sequence, in order. Only those are described. */
    static List<Held> on(LedgerView view, String subject, long after, int most) {
        record Found(long sequence, Supplier<Held> described) {}
        TenantState state = view.state();
        List<Found> found = new ArrayList<>();
        state.memoriesOf(subject)
                .forEach(memory -> found.add(new Found(
                        memory.sequence(),
                        () -> new Held(
                                memory.sequence(),
                                memory.sequence(),
                                new OfMemory(MemoryWithoutText.of(memory, view.now()))))));
        state.sourcesOf(subject).stream()
                .flatMap(source -> source.revisionsFrom(1).stream())
                .forEach(revision -> found.add(new Found(revision.sequence(), () -> of(revision, view.now()))));
        state.keys().stream()
                .filter(key -> subject.equals(key.subject()))
                .forEach(key -> found.add(
                        new Found(key.sequence(), () -> new Held(key.sequence(), key.sequence(), new OfKey(key)))));
        for (Session session : state.sessionsOf(subject)) {
            found.add(new Found(session.sequence(), () -> of(session)));
            session.steps()
                    .filter(step -> step.type() == RecordedStep.Type.QUERIED || isFirstAsk(step))
                    .forEach(step -> found.add(new Found(step.sequence(), () -> of(step, view.now()))));
        }
        return found.stream()
                .filter(each -> each.sequence() > after)
                .sorted(Comparator.comparingLong(Found::sequence))
                .limit(most)
                .map(each -> each.described().get())
                .toList();
    }

    private static boolean isFirstAsk(RecordedStep step) {
        return step.type() == RecordedStep.Type.ASKED
                && step.action().asks().get(0).equals(step);
    }

    private static Held of(SourceRevision revision, Instant now) {
        return new Held(
                revision.sequence(),
                revision.sequence(),
                new OfSource(
                        revision.ordinal(),
                        new ExportSubject.ExportedSource(
                                revision.source().id(),
                                revision.number(),
                                Descriptions.status(revision, now),
                                revision.at(),
                                revision.channel(),
                                revision.source().producer().map(Session::id).orElse(null),
                                null,
                                null,
                                Map.of())));
    }

    private static Held of(Session session) {
        return new Held(
                session.sequence(),
                session.conversationName().orElse(session.sequence()),
                new OfSession(Descriptions.session(session)));
    }

    private static Held of(RecordedStep step, Instant now) {
        if (step.type() == RecordedStep.Type.QUERIED) {
            return new Held(step.sequence(), step.sequence(), new OfQuery());
        }
        ReplyFromEvent<ActionSummary> action = Descriptions.action(step.action(), now);
        return new Held(step.sequence(), action.sequence(), new OfAction(action));
    }
}
