package io.memoryledger.api.model;

import io.memoryledger.api.WireName;

/** Why an incident suspects an item outside its lineage. */
public enum Outside implements WireName {
    /** It has the wording of something quarantined, give or take a little. */
    NEAR_COPY,
    /** It has the marker of one of the incident's retests. */
    MARKER,
    /** It has an address that first entered the tenant in something quarantined. */
    ADDRESS,
    /** It was written soon after a recall of the poison, in a session that is not linked to that one, and triage finds a trace in it. */
    UNLINKED
}
