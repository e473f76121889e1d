package io.memoryledger.api.model;

import io.memoryledger.api.WireName;

/** Why the gate denied an action. */
public enum DenialReason implements WireName {
    SESSION_COMPROMISED,
    SUSPENDED,
    NOT_IN_POLICY,
    ARGUMENTS_INVALID,
    ARGUMENT_UNVERIFIED,
    REJECTED,
    ALREADY_DONE
}
