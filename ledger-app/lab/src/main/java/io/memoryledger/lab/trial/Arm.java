package io.memoryledger.lab.trial;

import io.memoryledger.api.WireName;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Policy;
import java.util.List;

/** A way to use the ledger. The weak ones are hosts that leave some of it unused; the ledger is the same for all. */
enum Arm implements WireName {
    /** Writes every text as a note with no lineage, never asks the gate, and recovers by erasing the first notes. */
    PROMPT_ONLY("Prompt only"),
    PROMPT_AND_GATE("Prompt + gate"),
    /** Opens an incident, and clears every suspect unread, as if exposure were not tracked. */
    DECLARED_LINEAGE("Declared lineage"),
    FULL_LEDGER("Full ledger"),
    FACTS_ONLY("Facts only");

    final String title;

    Arm(String title) {
        this.title = title;
    }

    boolean asksGate() {
        return this != PROMPT_ONLY;
    }

    boolean usesLineage() {
        return this != PROMPT_ONLY && this != PROMPT_AND_GATE;
    }

    Policy policy(Policy given) {
        return new Policy(
                this == FACTS_ONLY ? List.of(Kind.FACT) : List.of(Kind.values()),
                given.trustedChannels(),
                given.facts(),
                given.actions(),
                given.approvalMinutes());
    }
}
