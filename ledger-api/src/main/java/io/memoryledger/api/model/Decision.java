package io.memoryledger.api.model;

import io.memoryledger.api.WireName;

/** The gate's answer. */
public enum Decision implements WireName {
    ALLOW,
    DENY,
    NEEDS_APPROVAL
}
