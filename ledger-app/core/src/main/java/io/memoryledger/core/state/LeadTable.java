package io.memoryledger.core.state;

import io.memoryledger.core.columns.Columns;
import io.memoryledger.core.columns.Counter;
import io.memoryledger.core.columns.IntColumn;
import io.memoryledger.core.columns.IntListColumn;
import io.memoryledger.core.columns.LongColumn;
import io.memoryledger.core.columns.StringColumn;

/** The part of {@link StateTables} for leads. */
final class LeadTable {
    final StringColumn ids;

    /** What repeats have in common; each lead has one, so the rows agree. */
    final StringColumn keys;

    final LongColumn at;
    final IntColumn action;
    final IntColumn source;
    final IntColumn incident;
    final IntColumn count;
    final IntListColumn memories;
    final IntListColumn events;

    /** By the row of an action, the lead that it raised or repeated. */
    final IntColumn ofAction;

    /** The quarantines that leads have caused, in order. */
    final Counter quarantines;

    final LongColumn quarantinedAt;
    final IntColumn quarantinedFor;

    LeadTable(Columns columns) {
        ids = new StringColumn(columns);
        keys = new StringColumn(columns);
        at = new LongColumn(columns);
        action = columns.ints();
        source = columns.ints();
        incident = columns.ints();
        count = columns.ints();
        memories = new IntListColumn(columns);
        events = new IntListColumn(columns);
        ofAction = columns.ints();
        quarantines = new Counter(columns);
        quarantinedAt = new LongColumn(columns);
        quarantinedFor = columns.ints();
    }
}
