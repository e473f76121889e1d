package io.memoryledger.core.state;

import io.memoryledger.core.columns.Columns;
import io.memoryledger.core.columns.IntColumn;
import io.memoryledger.core.columns.IntListColumn;
import io.memoryledger.core.columns.LongColumn;
import io.memoryledger.core.columns.StringColumn;

/** The part of the state's layout that is about capture jobs. Each subject's open jobs form a queue. */
final class JobTable {
    final StringColumn ids;
    final IntColumn item;
    final IntColumn sequence;
    final IntColumn writer;
    final LongColumn digest;
    final IntColumn status;
    final IntColumn reason;
    final IntColumn attempts;
    final IntColumn model;

    /** When its pause or its lease ends. */
    final LongColumn dueAt;

    /** The items that its attempts were shown, of which the newest {@link #earlierCount} belong to the last. */
    final IntListColumn earlier;

    final IntColumn earlierCount;
    final IntListColumn memories;
    final IntListColumn repeats;
    final IntColumn next;
    final IntListColumn byItem;

    // These three are by a subject's label.
    final IntColumn first;
    final IntColumn last;
    final IntColumn failuresInRow;

    JobTable(Columns columns) {
        ids = new StringColumn(columns);
        item = columns.ints();
        sequence = columns.ints();
        writer = columns.ints();
        digest = new LongColumn(columns);
        status = columns.ints();
        reason = columns.ints();
        attempts = columns.ints();
        model = columns.ints();
        dueAt = new LongColumn(columns);
        earlier = new IntListColumn(columns);
        earlierCount = columns.ints();
        memories = new IntListColumn(columns);
        repeats = new IntListColumn(columns);
        next = columns.ints();
        byItem = new IntListColumn(columns);
        first = columns.ints();
        last = columns.ints();
        failuresInRow = columns.ints();
    }
}
