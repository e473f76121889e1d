package io.memoryledger.api.model;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Sized;
import io.memoryledger.api.WireName;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a tenant lets be remembered and done. With {@code kinds} left out, all four are accepted.
 *
 * @param facts a JSON Schema for the value of each fact key
 */
public record Policy(
        List<Kind> kinds,
        List<String> trustedChannels,
        Map<String, JsonNode> facts,
        Map<String, Action> actions,
        Integer approvalMinutes,
        Capture capture,
        OnLead onLead) {
    /** The name of the action whose rule is for every tool that the policy does not name. */
    public static final String OTHER_TOOLS = "*";

    public static final Policy INITIAL = parse("{}");

    public Policy {
        kinds = Lists.orEmpty(requireNonNullElse(kinds, List.of(Kind.values())));
        trustedChannels = Lists.orEmpty(trustedChannels);
        facts = inOrder(facts);
        actions = inOrder(actions);
        approvalMinutes = requireNonNullElse(approvalMinutes, 60);
        capture = requireNonNullElse(capture, Capture.DEFAULT);
        onLead = requireNonNullElse(onLead, OnLead.ALERT);
    }

    public Policy(
            List<Kind> kinds,
            List<String> trustedChannels,
            Map<String, JsonNode> facts,
            Map<String, Action> actions,
            Integer approvalMinutes) {
        this(kinds, trustedChannels, facts, actions, approvalMinutes, Capture.DEFAULT, OnLead.ALERT);
    }

    public static Policy parse(String json) {
        return Json.STRICT.readValue(json, Policy.class);
    }

    /** The tool's own rule, or else that for other tools. */
    public Optional<Action> ruleFor(String tool) {
        return Optional.ofNullable(actions.getOrDefault(tool, actions.get(OTHER_TOOLS)));
    }

    public Policy withGate(List<String> trustedChannels, Map<String, Action> actions) {
        return new Policy(kinds, trustedChannels, facts, actions, approvalMinutes, capture, onLead);
    }

    private static <V> Map<String, V> inOrder(@Nullable Map<String, V> map) {
        return map == null ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(map));
    }

    /**
     * The conditions on one action.
     *
     * @param arguments a JSON Schema for its arguments
     * @param verified for each argument that must equal a fact, that fact's key
     * @param grounded the arguments whose values must occur in trusted text, under {@code if_ungrounded}
     * @param cases the first that matches replaces {@code approval}
     */
    public record Action(
            @Nullable JsonNode arguments,
            Map<String, String> verified,
            Approval approval,
            List<String> grounded,
            List<ArgumentCase> cases) {
        public Action {
            arguments = Json.absentIfNull(arguments);
            verified = inOrder(verified);
            approval = requireNonNullElse(approval, Approval.IF_UNVERIFIED);
            grounded = Lists.orEmpty(grounded);
            cases = Lists.orEmpty(cases);
        }

        public Action(@Nullable JsonNode arguments, Map<String, String> verified, Approval approval) {
            this(arguments, verified, approval, List.of(), List.of());
        }
    }

    /**
     * The approval for an action whose argument matches a pattern.
     *
     * @param pattern ECMA-262, found anywhere in the value and in any letter case
     */
    public record ArgumentCase(
            String argument, @Sized(Limit.REASON_BYTES) String pattern, Approval approval) {}

    /** What follows a lead, besides its record. */
    public enum OnLead implements WireName {
        ALERT,
        QUARANTINE
    }

    /**
     * Which messages of a conversation are remembered.
     *
     * @param roles the user's by default
     * @param automatic whether the gateway and hooks capture too, as {@code add} always does
     */
    public record Capture(List<Role> roles, boolean automatic) {
        public static final Capture DEFAULT = new Capture(List.of(Role.USER), false);

        public Capture {
            roles = Lists.orEmpty(requireNonNullElse(roles, List.of(Role.USER)));
        }
    }

    /** When an action waits for a reviewer. */
    public enum Approval implements WireName {
        NEVER,
        IF_UNGROUNDED,
        IF_UNVERIFIED,
        ALWAYS
    }
}
