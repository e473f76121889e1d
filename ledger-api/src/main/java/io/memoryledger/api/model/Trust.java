package io.memoryledger.api.model;

import io.memoryledger.api.WireName;

/** Who stands behind a memory: nobody, the system of record, or a reviewer. */
public enum Trust implements WireName {
    UNVERIFIED,
    VERIFIED,
    APPROVED;

    public boolean outranks(Trust other) {
        return this != UNVERIFIED && other == UNVERIFIED;
    }
}
