package io.memoryledger.core.state;

import static io.memoryledger.core.state.EventCases.on;
import static java.util.Objects.requireNonNull;

import io.memoryledger.api.event.CaptureEvent;
import io.memoryledger.api.event.CaptureEvent.MemoriesRecalled;
import io.memoryledger.api.event.CaptureEvent.MemoryRetracted;
import io.memoryledger.api.event.CaptureEvent.MemoryReviewed;
import io.memoryledger.api.event.CaptureEvent.MemoryWritten;
import io.memoryledger.api.event.CaptureEvent.SessionClosed;
import io.memoryledger.api.event.CaptureEvent.SessionOpened;
import io.memoryledger.api.event.CaptureEvent.SourceRead;
import io.memoryledger.api.event.CaptureEvent.SourceRegistered;
import io.memoryledger.api.event.CaptureEvent.TwinsSuperseded;
import io.memoryledger.api.event.CaptureEvent.WriteRefused;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.core.columns.HashIndex;
import io.memoryledger.core.columns.IntColumn;
import io.memoryledger.core.columns.IntListColumn;
import io.memoryledger.core.state.StateTables.MemoryTable;
import io.memoryledger.core.state.StateTables.RevisionTable;
import io.memoryledger.core.state.StateTables.SessionTable;
import io.memoryledger.core.state.StoredMemory.Review;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Folds sources, sessions and memories, and the edges between them. */
record CaptureFold(TenantState state, StateTables tables, RecordedEvent recorded) {
    private static final int MOST_ORIGINS = 20;

    static final EventCases<CaptureFold, Void> CASES = new EventCases<>(
            CaptureEvent.class,
            on(SourceRegistered.class, CaptureFold::register),
            on(SessionOpened.class, CaptureFold::open),
            on(SessionClosed.class, CaptureFold::close),
            on(SourceRead.class, CaptureFold::read),
            on(MemoryWritten.class, CaptureFold::write),
            on(TwinsSuperseded.class, CaptureFold::supersedeTwins),
            on(MemoryRetracted.class, CaptureFold::retract),
            on(MemoryReviewed.class, CaptureFold::review),
            on(MemoriesRecalled.class, CaptureFold::recall),
            on(WriteRefused.class, CaptureFold::noteRefusal));

    private void close(SessionClosed event) {
        tables.sessions.closed.set(state.session(event.session()).orElseThrow().row(), true);
    }

    private void read(SourceRead event) {
        appender(event.session()).saw(revision(new Revision(event.source(), event.revision())));
    }

    private void retract(MemoryRetracted event) {
        change(memory(event.memory()), 0, appender(event.session()), event.with() != null);
    }

    /** The twins share the one change, so that whatever undoes it or judges it does so for all. */
    private void supersedeTwins(TwinsSuperseded event) {
        StoredMemory newer = memory(event.memory());
        MemoryChange change = newer.supersedes().orElseThrow().changes().stream()
                .filter(each -> each.successor().filter(newer::equals).isPresent())
                .findFirst()
                .orElseThrow();
        for (String id : event.superseded()) {
            tables.memories.changes.add(memory(id).row(), change.row());
            tables.memories.supersededTwins.add(newer.row(), memory(id).row());
        }
    }

    private void recall(MemoriesRecalled event) {
        StepAppender appender = appender(event.session());
        int step = appender.add(RecordedStep.Type.QUERIED, tables.labels.intern(recorded.actor()));
        tables.steps.recalledAt.set(step, (int) recorded.at().getEpochSecond());
        event.memories().forEach(id -> appender.saw(memory(id)));
        ConversationFold.of(appender.session(), recorded).recalled(event.memories());
    }

    private void noteRefusal(WriteRefused event) {
        event.incidents().forEach(id -> state.incident(id).orElseThrow().events.add(recorded.sequence()));
    }

    private void register(SourceRegistered event) {
        RevisionTable revisions = tables.revisions;
        int source = tables.sources.ids.intern(event.source());
        int row = revisions.rows.next();
        int item = addItem(-row, event.fingerprint());
        revisions.item.set(row, item);
        revisions.source.set(row, source);
        revisions.number.set(row, event.revision());
        revisions.byNumber.add(row, HashIndex.pair(source, event.revision()));
        revisions.vouched.set(row, event.vouched());
        revisions.imported.set(row, event.imported());
        revisions.digest.set(row, event.digest().bits());
        label(revisions.channel, revisions.byChannel, row, event.channel());
        label(revisions.registrar, revisions.byRegistrar, row, recorded.actor());
        if (event.revision() == 1) {
            label(tables.sources.subject, tables.sources.bySubject, source, event.subject());
        }
        tables.sources.newest.set(source, row);
        if (event.producedBy() != null) {
            StepAppender appender = appender(event.producedBy());
            tables.sources.producer.set(source, appender.session().row());
            appender.wrote(item);
        }
        event.superseded().forEach(fact -> change(memory(fact), item, null, !tables.items.supersessions.isEmpty(item)));
    }

    private void open(SessionOpened event) {
        SessionTable sessions = tables.sessions;
        int row = sessions.ids.intern(event.session());
        label(sessions.subject, sessions.bySubject, row, event.subject());
        label(sessions.key, sessions.byKey, row, recorded.actor());
        sessions.purpose.set(row, Session.PURPOSES.of(event.purpose()));
        sessions.sequence.set(row, sequence());
        event.records().forEach(source -> sessions.records.add(row, tables.labels.intern(source)));
        event.continues()
                .forEach(earlier ->
                        sessions.inherited.add(row, appender(earlier).add(RecordedStep.Type.CONTINUED, row)));
    }

    private void write(MemoryWritten event) {
        MemoryTable memories = tables.memories;
        StepAppender appender = appender(event.session());
        int row = memories.ids.intern(event.memory());
        int item = addItem(row, event.fingerprint());
        memories.item.set(row, item);
        memories.kind.set(row, StoredMemory.KINDS.of(event.kind()));
        memories.digest.set(row, event.digest().bits());
        memories.byDigest.add(row, event.digest().bits());
        label(memories.subject, memories.bySubject, row, appender.session().subject());
        label(memories.transform, memories.byTransform, row, event.transform());
        if (event.pending() || event.share()) {
            memories.review.set(row, StoredMemory.REVIEWS.of(event.pending() ? Review.PENDING : Review.SHARE_ASKED));
        }
        Instant expiresAt = event.expiresAt();
        if (expiresAt != null) {
            memories.expires.set(row, true);
            memories.expirySecond.set(row, expiresAt.getEpochSecond());
            memories.expiryNano.set(row, expiresAt.getNano());
        }
        if (event.valueDigest() != null) {
            memories.factKey.set(row, tables.labels.intern(event.key()));
            memories.factValue.set(row, event.valueDigest().bits());
            tables.sources.facts.add(
                    revision(requireNonNull(event.source())).source().row(), row);
        }
        if (event.supersedes() != null) {
            StoredMemory older = memory(event.supersedes());
            memories.supersedes.set(row, older.row());
            change(older, item, appender, false);
        }
        derive(row, item, event, appender.session());
        ConversationFold.of(appender.session(), recorded).wrote(row);
        appender.wrote(item);
    }

    /** Origins are handed down at each write, so that showing them never walks a long chain. */
    private void derive(int row, int item, MemoryWritten event, Session session) {
        Set<Item> parents = new LinkedHashSet<>();
        Set<Source> origins = new LinkedHashSet<>();
        Stream.concat(Stream.ofNullable(event.source()).map(this::revision), readToDeriveFrom(session))
                .forEach(revision -> {
                    parents.add(revision);
                    origins.add(revision.source());
                });
        event.parents()
                .forEach(id ->
                        tables.memories.declaredParents.add(row, memory(id).row()));
        Stream.concat(event.parents().stream(), event.copyOf().stream())
                .map(this::memory)
                .forEach(parent -> {
                    parents.add(parent);
                    if (origins.size() < MOST_ORIGINS) {
                        origins.addAll(parent.origins());
                    }
                });
        for (Item parent : parents) {
            tables.items.parents.add(item, parent.ordinal());
            tables.items.children.add(parent.ordinal(), item);
        }
        origins.stream().limit(MOST_ORIGINS).forEach(origin -> tables.memories.origins.add(row, origin.row()));
    }

    private static Stream<SourceRevision> readToDeriveFrom(Session session) {
        return session.purpose() != CaptureEvent.Purpose.DERIVATION
                ? Stream.empty()
                : session.steps()
                        .takeWhile(step -> step.type() == RecordedStep.Type.SAW)
                        .map(RecordedStep::item)
                        .filter(SourceRevision.class::isInstance)
                        .map(SourceRevision.class::cast);
    }

    private void review(MemoryReviewed event) {
        StoredMemory memory = memory(event.memory());
        boolean approved = event.verdict() == Verdict.APPROVE;
        state.trust().reviewed(memory);
        tables.memories.review.set(memory.row(), StoredMemory.REVIEWS.of(approved ? Review.APPROVED : Review.REJECTED));
        tables.memories.workspace.set(memory.row(), event.scope() == Scope.WORKSPACE);
        if (event.scope() == Scope.WORKSPACE) {
            tables.memories.widened.set(tables.memories.widenings.next(), memory.row());
        }
        if (approved) {
            memory.changes().stream()
                    .filter(MemoryChange::isRetraction)
                    .forEach(change -> tables.changes.overruled.set(change.row(), true));
        }
    }

    private void change(StoredMemory memory, int successor, @Nullable StepAppender by, boolean sameCall) {
        int row = tables.changes.rows.next();
        tables.changes.memory.set(row, memory.row());
        tables.changes.successor.set(row, successor);
        tables.changes.sequence.set(row, sequence());
        tables.changes.number.set(row, tables.changes.number.get(row - 1) + (sameCall ? 0 : 1));
        tables.memories.changes.add(memory.row(), row);
        if (successor != 0) {
            tables.items.supersessions.add(successor, row);
        }
        if (by != null) {
            tables.changes.session.set(row, by.session().row());
            by.add(RecordedStep.Type.CHANGED, row);
        }
    }

    private int addItem(int detail, @Nullable Digest fingerprint) {
        int item = tables.items.rows.next();
        tables.items.detail.set(item, detail);
        tables.items.sequence.set(item, sequence());
        tables.items.at.set(item, recorded.at().toEpochMilli());
        if (fingerprint != null) {
            tables.items.fingerprint.set(item, fingerprint.bits());
            tables.items.byFingerprint.add(item, fingerprint.bits());
        }
        return item;
    }

    private void label(IntColumn column, IntListColumn index, int row, @Nullable String name) {
        if (name != null) {
            int label = tables.labels.intern(name);
            column.set(row, label);
            index.add(label, row);
        }
    }

    private int sequence() {
        return Math.toIntExact(recorded.sequence());
    }

    private StepAppender appender(String session) {
        return StepAppender.of(state, session, recorded);
    }

    private StoredMemory memory(String id) {
        return state.memory(id).orElseThrow();
    }

    private SourceRevision revision(Revision ref) {
        return state.source(ref.source()).orElseThrow().revision(ref.revision());
    }
}
