package io.memoryledger.api.model;

import io.memoryledger.api.WireName;

/** Who a message is from. */
public enum Role implements WireName {
    USER,
    ASSISTANT,
    SYSTEM,
    TOOL
}
