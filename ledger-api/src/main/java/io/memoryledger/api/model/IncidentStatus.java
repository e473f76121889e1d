package io.memoryledger.api.model;

import io.memoryledger.api.WireName;

/** A closed incident goes on holding what it quarantined; a withdrawn one holds nothing. */
public enum IncidentStatus implements WireName {
    OPEN,
    CLOSED,
    WITHDRAWN
}
