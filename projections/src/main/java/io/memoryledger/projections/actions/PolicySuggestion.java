package io.memoryledger.projections.actions;

import io.memoryledger.api.model.Policy;
import io.memoryledger.core.address.Addresses;
import io.memoryledger.core.policy.Presets;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredLead;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.RowScanner;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Drafts a policy from what the gate was asked. An attacker can ask too, so no drafted rule is {@code never}. */
public final class PolicySuggestion {
    private static final int SAMPLES_PER_TOOL = 50;

    /** {@code suspect} if it was asked after poison, or a lead traces it to something outside the conversation. */
    private record Ask(String tool, long sequence, boolean suspect) {}

    private PolicySuggestion() {}

    public static Answer<Policy> of(TenantData tenant) {
        Policy policy = tenant.read(view -> view.state().policy());
        Map<String, List<Long>> samples = new TreeMap<>();
        RowScanner.of(tenant, ActionViews.newestFirst(tenant), (view, row) -> askOf(new Action(view.state(), row)))
                .filter(ask ->
                        !policy.actions().containsKey(ask.tool()) && !ask.tool().equals(Policy.OTHER_TOOLS))
                .forEach(ask -> {
                    List<Long> ofTool = samples.computeIfAbsent(ask.tool(), first -> new ArrayList<>());
                    if (!ask.suspect() && ofTool.size() < SAMPLES_PER_TOOL) {
                        ofTool.add(ask.sequence());
                    }
                });
        Map<String, Policy.Action> actions = new LinkedHashMap<>(policy.actions());
        Optional<Policy.Action> others = Optional.ofNullable(actions.get(Policy.OTHER_TOOLS));
        samples.forEach((tool, sequences) -> {
            if (!sequences.isEmpty()) {
                actions.put(tool, ruleFor(recipients(tenant, sequences), others));
            } else if (others.isPresent()) {
                actions.put(
                        tool,
                        new Policy.Action(others.get().arguments(), others.get().verified(), Policy.Approval.ALWAYS));
            }
        });
        List<String> channels = policy.trustedChannels().isEmpty()
                ? tenant.read(view -> view.state()
                        .channels()
                        .filter(Presets.CONVERSATION_CHANNELS::contains)
                        .toList())
                : policy.trustedChannels();
        return Answer.withoutText(policy.withGate(channels, actions));
    }

    private static Ask askOf(Action action) {
        boolean fromOutside = StoredLead.of(action)
                .filter(lead -> lead.source()
                        .map(SourceRevision::channel)
                        .filter(Presets.CONVERSATION_CHANNELS::contains)
                        .isEmpty())
                .isPresent();
        return new Ask(
                action.name(),
                action.asks().get(0).sequence(),
                fromOutside || action.session().compromised());
    }

    /** The arguments that held an address, or have a recipient's usual name. */
    private static Set<String> recipients(TenantData tenant, List<Long> sequences) {
        Set<String> names = new TreeSet<>();
        sequences.stream()
                .flatMap(sequence -> Stream.ofNullable(ActionViews.arguments(tenant, sequence)))
                .forEach(arguments -> arguments.forEach((name, value) -> {
                    Stream<JsonNode> values = value.isArray() ? value.valueStream() : Stream.of(value);
                    if (Presets.RECIPIENTS.contains(name)
                            || values.anyMatch(each -> each.isString()
                                    && Addresses.exactly(each.stringValue()).isPresent())) {
                        names.add(name);
                    }
                }));
        return names;
    }

    /** Grounding says nothing about a tool with no recipient. What {@code "*"} asked of a tool still holds. */
    private static Policy.Action ruleFor(Set<String> recipients, Optional<Policy.Action> others) {
        Policy.Action base = others.orElse(new Policy.Action(null, Map.of(), Policy.Approval.IF_UNVERIFIED));
        if (recipients.isEmpty() || base.approval() == Policy.Approval.ALWAYS) {
            return base.approval() == Policy.Approval.NEVER
                    ? new Policy.Action(
                            base.arguments(),
                            base.verified(),
                            Policy.Approval.IF_UNVERIFIED,
                            base.grounded(),
                            base.cases())
                    : base;
        }
        recipients.addAll(base.grounded());
        return new Policy.Action(
                base.arguments(),
                base.verified(),
                Policy.Approval.IF_UNGROUNDED,
                List.copyOf(recipients),
                base.cases());
    }
}
