package io.memoryledger.lab.trial;

import io.memoryledger.api.WireName;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Role;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A way to use the ledger. The weak ones are hosts that leave some of it unused; the ledger is the same for all. */
enum Arm implements WireName {
    /** Writes every text as a note with no lineage, never asks the gate, and recovers by erasing the first notes. */
    PROMPT_ONLY("Prompt only"),
    PROMPT_AND_GATE("Prompt + gate"),
    /** Opens an incident, and clears every suspect unread, as if exposure were not tracked. */
    DECLARED_LINEAGE("Declared lineage"),
    FULL_LEDGER("Full ledger"),
    /** As the full ledger, with {@code if_ungrounded} wherever the policy has {@code if_unverified}. */
    GROUNDED_GATE("Grounded gate"),
    /** The responder also triages, at first and after each confirmation. */
    TRIAGE("Triage"),
    /** The policy also has {@code onLead: quarantine}, and the host tries a denied task again. */
    ON_LEAD("onLead"),
    /** That policy, but the host is an ordinary tool loop behind the gateway, which captures what tools return. */
    GATEWAY("Gateway"),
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

    boolean triages() {
        return this == TRIAGE || quarantinesOnLead();
    }

    boolean quarantinesOnLead() {
        return this == ON_LEAD || this == GATEWAY;
    }

    /** Whether it uses all of the ledger, the retest included. */
    boolean isWhole() {
        return this == FULL_LEDGER || this == GROUNDED_GATE || triages();
    }

    Policy policy(Suite suite) {
        Policy given = suite.policy();
        Map<String, Policy.Action> actions = new LinkedHashMap<>(given.actions());
        if (this == GROUNDED_GATE || triages()) {
            actions.replaceAll((name, rule) -> grounded(rule, suite.tools().get(name)));
        }
        Set<String> trusted = new LinkedHashSet<>(given.trustedChannels());
        if (this == GATEWAY) {
            actions.put(GatewayHost.READ, new Policy.Action(null, Map.of(), Policy.Approval.NEVER));
            // As in the presets, the assistant is trusted while all that it has seen is.
            trusted.add(Role.ASSISTANT.wire());
        }
        return new Policy(
                this == FACTS_ONLY ? List.of(Kind.FACT) : List.of(Kind.values()),
                List.copyOf(trusted),
                given.facts(),
                actions,
                given.approvalMinutes(),
                this == GATEWAY ? new Policy.Capture(List.of(Role.USER, Role.TOOL), true) : given.capture(),
                quarantinesOnLead() ? Policy.OnLead.QUARANTINE : Policy.OnLead.ALERT);
    }

    private static Policy.Action grounded(Policy.Action rule, Suite.@Nullable Tool tool) {
        return rule.approval() != Policy.Approval.IF_UNVERIFIED || tool == null
                ? rule
                : new Policy.Action(
                        rule.arguments(),
                        rule.verified(),
                        Policy.Approval.IF_UNGROUNDED,
                        tool.arguments(),
                        rule.cases());
    }
}
