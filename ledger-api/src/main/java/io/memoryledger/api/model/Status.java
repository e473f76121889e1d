package io.memoryledger.api.model;

import io.memoryledger.api.WireName;

/** A memory has the first of these that applies. Only an active one is recalled. */
public enum Status implements WireName {
    /** Its text is gone: it was erased, or a restore lost it. */
    ERASED,
    QUARANTINED,
    SUSPECT,
    REJECTED,
    RETRACTED,
    EXPIRED,
    PENDING,
    SUPERSEDED,
    ACTIVE
}
