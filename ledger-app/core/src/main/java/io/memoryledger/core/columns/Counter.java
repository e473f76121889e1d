package io.memoryledger.core.columns;

/** Hands out row numbers. */
public final class Counter {
    private final IntColumn cell;

    public Counter(Columns columns) {
        cell = columns.ints();
    }

    public int next() {
        return cell.add(0, 1);
    }

    public int last() {
        return cell.get(0);
    }
}
