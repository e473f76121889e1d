package io.memoryledger.core.columns;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A list of ints for each row, newest first. */
public final class IntListColumn {
    private final Counter cells;
    private final IntColumn head;
    private final IntColumn next;
    private final IntColumn value;

    public IntListColumn(Columns columns) {
        cells = new Counter(columns);
        head = columns.ints();
        next = columns.ints();
        value = columns.ints();
    }

    public void add(int row, int element) {
        int cell = cells.next();
        value.set(cell, element);
        next.set(cell, head.get(row));
        head.set(row, cell);
    }

    public boolean isEmpty(int row) {
        return !head.isSet(row);
    }

    public IntStream newestFirst(int row) {
        return IntStream.iterate(head.get(row), cell -> cell != 0, next::get).map(value::get);
    }

    public <T> List<T> oldestFirst(int row, IntFunction<T> view) {
        if (!head.isSet(row)) {
            return List.of();
        }
        List<T> elements = new ArrayList<>();
        for (int cell = head.get(row); cell != 0; cell = next.get(cell)) {
            elements.add(view.apply(value.get(cell)));
        }
        Collections.reverse(elements);
        return Collections.unmodifiableList(elements);
    }
}
