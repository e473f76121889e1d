package io.memoryledger.projections.reading;

import io.memoryledger.api.event.CaptureEvent;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.DenialReason;
import io.memoryledger.api.model.Outcome;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.api.query.ActionSummary;
import io.memoryledger.api.query.NodeType;
import io.memoryledger.api.query.SessionSummary;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How replies name the things in the state. */
public final class Descriptions {
    private Descriptions() {}

    public static NodeType type(Item item) {
        return item instanceof StoredMemory ? NodeType.MEMORY : NodeType.SOURCE;
    }

    public static @Nullable Integer revision(Item item) {
        return item instanceof SourceRevision revision ? revision.number() : null;
    }

    public static @Nullable String subject(Item item) {
        return item instanceof SourceRevision revision ? revision.source().subject() : ((StoredMemory) item).subject();
    }

    /** A memory's kind, or a source's channel. */
    public static @Nullable String label(Item item) {
        return item instanceof SourceRevision revision
                ? revision.channel()
                : ((StoredMemory) item).kind().wire();
    }

    /** A revision of a source is erased, quarantined, suspect or active. */
    public static Status status(Item item, Instant now) {
        if (item instanceof StoredMemory memory) {
            return memory.status(now);
        }
        if (item.erased()) {
            return Status.ERASED;
        }
        if (item.quarantined()) {
            return Status.QUARANTINED;
        }
        return item.withheld() ? Status.SUSPECT : Status.ACTIVE;
    }

    /** A rejection, or an approval that has not lapsed. */
    public static @Nullable Verdict review(Action action, Instant now) {
        if (action.rejected()) {
            return Verdict.REJECT;
        }
        return action.approved(now) ? Verdict.APPROVE : null;
    }

    public static RecordedStep lastAsk(Action action) {
        List<RecordedStep> asks = action.asks();
        return asks.get(asks.size() - 1);
    }

    public static ReplyFromEvent<ActionSummary> action(Action action, Instant now) {
        String id = action.id();
        String name = action.name();
        Decision decision = action.decision();
        DenialReason reason = action.reason().orElse(null);
        Verdict review = review(action, now);
        boolean everAllowed = action.everAllowed();
        Outcome outcome = action.outcome().orElse(null);
        String subject = action.session().subject();
        String session = action.session().id();
        return new ReplyFromEvent<>(
                lastAsk(action).sequence(),
                asked -> new ActionSummary(
                        id, asked.at(), name, decision, reason, review, everAllowed, outcome, subject, session));
    }

    public static ReplyFromEvent<SessionSummary> session(Session session) {
        String id = session.id();
        String subject = session.subject();
        CaptureEvent.Purpose purpose = session.purpose();
        boolean closed = session.closed();
        boolean compromised = session.compromised();
        return new ReplyFromEvent<>(
                session.sequence(),
                opened -> new SessionSummary(id, opened.at(), subject, opened.actor(), purpose, closed, compromised));
    }
}
