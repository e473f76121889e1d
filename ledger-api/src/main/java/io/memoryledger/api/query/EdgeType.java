package io.memoryledger.api.query;

import io.memoryledger.api.WireName;

/** How one node of the lineage graph leads to the next. */
public enum EdgeType implements WireName {
    /** A memory came from this source or parent. */
    DERIVED,
    /** A session read, recalled or wrote this item, or continues one that did. */
    SEEN,
    /** This session wrote or produced an item afterwards, which is therefore exposed to what it had seen. */
    WROTE,
    /** This session asked the gate afterwards. */
    ASKED
}
