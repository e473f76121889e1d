package io.memoryledger.core.state;

import io.memoryledger.core.state.StateTables.StepTable;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One thing that a session did. Rows rise with time across all sessions. */
public record RecordedStep(TenantState state, int row) {
    static final EnumCode<Type> TYPES = new EnumCode<>(Type.class);

    /** What it did. */
    public enum Type {
        /** Read or recalled {@link RecordedStep#item} for the first time. */
        SAW,
        /** Wrote or produced {@link RecordedStep#item}. */
        WROTE,
        /** Made a recall, whose query is the content at {@link RecordedStep#sequence}. */
        QUERIED,
        /** Asked the gate about {@link RecordedStep#action}. */
        ASKED,
        /** Retracted or superseded a memory: {@link RecordedStep#change}. */
        CHANGED,
        /** Was continued by {@link RecordedStep#continuation}. */
        CONTINUED
    }

    public Type type() {
        return TYPES.read(table().kind.get(row));
    }

    public Session session() {
        return new Session(state, table().session.get(row));
    }

    public long sequence() {
        return table().sequence.get(row);
    }

    public boolean isSighting() {
        return type() == Type.SAW || type() == Type.WROTE;
    }

    public Item item() {
        return state.item(table().target.get(row));
    }

    /** The id of the key that made this recall. */
    public String recaller() {
        return state.tables.labels.name(table().target.get(row));
    }

    /** To the second. */
    public Instant recalledAt() {
        return Instant.ofEpochSecond(Integer.toUnsignedLong(table().recalledAt.get(row)));
    }

    public Action action() {
        return new Action(state, table().target.get(row));
    }

    public MemoryChange change() {
        return new MemoryChange(state, table().target.get(row));
    }

    public Session continuation() {
        return new Session(state, table().target.get(row));
    }

    /** The same session's steps after this one. */
    public Stream<RecordedStep> later() {
        return IntStream.iterate(table().next.get(row), step -> step != 0, table().next::get)
                .mapToObj(step -> new RecordedStep(state, step));
    }

    private StepTable table() {
        return state.tables.steps;
    }
}
