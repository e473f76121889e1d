package io.memoryledger.api.query;

import io.memoryledger.api.WireName;

/** What a node of the lineage graph is. */
public enum NodeType implements WireName {
    SOURCE,
    MEMORY,
    SESSION,
    ACTION
}
