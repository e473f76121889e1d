package io.memoryledger.api.model;

import io.memoryledger.api.WireName;

/** Who can recall a memory: its subject, or every subject of the tenant. */
public enum Scope implements WireName {
    PERSONAL,
    WORKSPACE
}
