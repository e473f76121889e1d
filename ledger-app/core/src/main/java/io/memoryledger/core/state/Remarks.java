package io.memoryledger.core.state;

import io.memoryledger.api.event.AccessEvent;
import io.memoryledger.api.event.ActionEvent;
import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.CaptureEvent;
import io.memoryledger.api.event.ConversationEvent;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.model.Remark;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** Where the remarks are: every content but an item, a subject's id and a model's key. So a new event's is erasable too. */
public record Remarks(TenantState state) {
    private static final EnumCode<Remark.Type> TYPES = new EnumCode<>(Remark.Type.class);

    /** It may have been erased since. */
    public Optional<Remark> at(long sequence) {
        if (sequence >= state.size()) {
            return Optional.empty();
        }
        StateTables tables = state.tables;
        int owner = tables.remarks.owner.get((int) sequence);
        return TYPES.readIfSet(tables.remarks.type.get((int) sequence))
                .map(type -> new Remark(
                        sequence,
                        type,
                        switch (type) {
                            case QUERY, CONVERSATION_NAME -> tables.sessions.ids.name(owner);
                            case ARGUMENTS -> tables.actions.ids.name(owner);
                            default -> tables.labels.nameOrNull(owner);
                        }));
    }

    /** Those in {@code [from, to)}. */
    public List<Remark> between(long from, long to) {
        return LongStream.range(from, to)
                .mapToObj(this::at)
                .flatMap(Optional::stream)
                .toList();
    }

    /** After the event's own fold, which has made the row of its session or action. */
    void note(Event event, long sequence) {
        StateTables tables = state.tables;
        if (event.commitment() == null
                || event instanceof CaptureEvent.SourceRegistered
                || event instanceof CaptureEvent.MemoryWritten
                || event instanceof AccessEvent.ModelSet
                || event instanceof AuditEvent.SubjectNamed) {
            return;
        }
        if (event instanceof CaptureEvent.MemoriesRecalled recalled) {
            set(sequence, Remark.Type.QUERY, tables.sessions.ids.find(recalled.session()));
        } else if (event instanceof ConversationEvent.ConversationStarted started) {
            set(sequence, Remark.Type.CONVERSATION_NAME, tables.sessions.ids.find(started.session()));
        } else if (event instanceof ActionEvent asked) {
            set(sequence, Remark.Type.ARGUMENTS, tables.actions.ids.find(asked.action()));
        } else if (event instanceof AccessEvent.KeyCreated created) {
            set(sequence, Remark.Type.KEY_NAME, tables.labels.intern(created.key()));
        } else if (event instanceof IncidentEvent step) {
            Remark.Type type = step instanceof IncidentEvent.IncidentRetested ? Remark.Type.MARKER : Remark.Type.REASON;
            set(sequence, type, tables.labels.intern(step.incident()));
        } else {
            set(
                    sequence,
                    event instanceof AccessEvent || event instanceof AuditEvent
                            ? Remark.Type.REASON
                            : Remark.Type.OTHER,
                    0);
        }
    }

    private void set(long sequence, Remark.Type type, int owner) {
        state.tables.remarks.type.set(Math.toIntExact(sequence), TYPES.of(type));
        state.tables.remarks.owner.set(Math.toIntExact(sequence), owner);
    }
}
