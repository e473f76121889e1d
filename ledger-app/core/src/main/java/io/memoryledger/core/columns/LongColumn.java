package io.memoryledger.core.columns;

/** An endless array of longs, zero until set. */
public final class LongColumn {
    private final IntColumn halves;

    public LongColumn(Columns columns) {
        halves = columns.ints();
    }

    public long get(int index) {
        return (long) halves.get(2 * index) << Integer.SIZE | Integer.toUnsignedLong(halves.get(2 * index + 1));
    }

    public void set(int index, long value) {
        halves.set(2 * index, (int) (value >> Integer.SIZE));
        halves.set(2 * index + 1, (int) value);
    }
}
