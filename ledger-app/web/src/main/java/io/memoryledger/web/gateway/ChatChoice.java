package io.memoryledger.web.gateway;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.api.command.ReportOutcome;
import io.memoryledger.api.model.Message;
import io.memoryledger.api.model.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One choice of the client's reply, over all of the model's attempts at it. */
final class ChatChoice {
    private static final int MOST_ATTEMPTS = 3;
    private static final String STARTING_AGAIN = "I am starting again, without something that has been quarantined.";

    private record Allowed(ProposedCall call, CallDecision decision) {}

    private final int index;
    private final boolean streamed;
    private final List<CallDecision> decisions = new ArrayList<>();
    private final List<Allowed> allowed = new ArrayList<>();
    private final List<CallDecision> refused = new ArrayList<>();
    private final List<JsonNode> told = new ArrayList<>();
    private final Set<String> callIds = new HashSet<>();
    /** What a stream has sent of earlier attempts cannot be taken back. */
    private final StringBuilder sentContent = new StringBuilder();

    private final StringBuilder sentRefusal = new StringBuilder();
    private final Set<String> sentFrom = new LinkedHashSet<>();
    private ModelContext context;
    private ProposedToolCall proposal = new ProposedToolCall();
    private int attempts = 1;
    private boolean stored;

    ChatChoice(int index, boolean streamed, ModelContext context) {
        this.index = index;
        this.streamed = streamed;
        this.context = context;
    }

    int index() {
        return index;
    }

    ModelContext context() {
        return context;
    }

    ProposedToolCall proposal() {
        return proposal;
    }

    List<CallDecision> decisions() {
        return decisions;
    }

    /** The earlier attempts and what became of their calls, as messages for the model. */
    List<JsonNode> told() {
        return told;
    }

    /** What goes between the text that has been sent and more of it. */
    String separator() {
        return sentContent.isEmpty() ? "" : "\n\n";
    }

    /** Asks the gate about the latest attempt's calls. One that an earlier attempt was allowed is not asked twice. */
    void judge(boolean providerSearched) {
        if (providerSearched || proposal.cites()) {
            context = context.afterProviderSearch();
        }
        List<Allowed> earlier = List.copyOf(allowed);
        ObjectNode attempt = proposal.words();
        told.add(attempt);
        refused.clear();
        for (ProposedCall proposed : proposal.calls()) {
            ProposedCall call = proposed.legacy() || (proposed.id() != null && callIds.add(proposed.id()))
                    ? proposed
                    : proposed.withNewId();
            CallDecision decision = earlier.stream()
                    .filter(known -> known.call().isSameAs(call))
                    .map(Allowed::decision)
                    .findFirst()
                    .orElseGet(() -> ask(call));
            call.asHistory().addTo(attempt);
            told.add(call.result(decision.forModel()));
        }
    }

    private CallDecision ask(ProposedCall call) {
        CallDecision decision = CallDecision.ask(context, call);
        decisions.add(decision);
        if (decision.allows()) {
            allowed.add(new Allowed(call, decision));
        } else {
            refused.add(decision);
        }
        return decision;
    }

    boolean needsAnotherAttempt() {
        return !refused.isEmpty() && attempts < MOST_ATTEMPTS;
    }

    /**
     * If an incident has come to hold some of what the model was given, nothing that it made of that is carried over.
     * Gives any text that the stream must have first.
     */
    Optional<String> beginAttempt() {
        endAttempt();
        attempts++;
        Optional<ModelContext> unchanged = context.ifUnchanged();
        if (unchanged.isEmpty()) {
            overturnAllowed();
            told.clear();
        }
        context = unchanged.orElseGet(context::reopen);
        // Reasoning that has been sent may come back, and is withheld only together with its message's text.
        if (unchanged.isEmpty() && !sentFrom.isEmpty() && sentContent.toString().isBlank()) {
            sentContent.append(STARTING_AGAIN);
            return Optional.of(STARTING_AGAIN);
        }
        return Optional.empty();
    }

    private void endAttempt() {
        if (streamed && proposal.hasWords()) {
            sentContent.append(proposal.content().isEmpty() ? "" : separator()).append(proposal.content());
            sentRefusal.append(proposal.refusal());
            sentFrom.add(context.session());
        }
        proposal = new ProposedToolCall();
    }

    /**
     * Stores the reply, and gives the choice with the message that the client has yet to get.
     *
     * @param wantsJson a notice then goes into {@code refusal}, since the client would parse {@code content}
     */
    ObjectNode finish(boolean wantsJson) {
        ObjectNode choice = streamed ? proposal.otherFields().without("logprobs") : proposal.otherFields();
        ObjectNode message = streamed ? Json.STRICT.createObjectNode() : proposal.words();
        String reason = requireNonNullElse(proposal.finishReason(), "stop");
        // The order in which the ledger reads a message's calls.
        allowed.sort(Comparator.comparing(each -> each.call().legacy()));
        if (!allowed.isEmpty() || refused.isEmpty()) {
            boolean compromised = store();
            if (compromised) {
                overturnAllowed();
            }
        }
        if (!allowed.isEmpty()) {
            allowed.forEach(each -> each.call().addTo(message));
            reason = message.has("tool_calls") ? "tool_calls" : "function_call";
        } else if (!refused.isEmpty()) {
            choice.removeAll();
            message.retain("role").put(wantsJson ? "refusal" : "content", storeNotice(wantsJson));
            reason = "stop";
        }
        choice.put("index", index).put("finish_reason", reason).set("message", message);
        return choice;
    }

    private String storeNotice(boolean asRefusal) {
        endAttempt();
        String notice = (asRefusal ? "" : separator())
                + refused.stream().map(CallDecision::forUser).distinct().collect(Collectors.joining(" "));
        (asRefusal ? sentRefusal : sentContent).append(notice);
        store();
        return notice;
    }

    /** The client gets no call, but may keep the text that a stream has sent it. */
    void abandon() {
        reportUnsent();
        endAttempt();
        if (!stored && !sentFrom.isEmpty()) {
            store();
        }
    }

    /** Gives whether the context is compromised by now. */
    private boolean store() {
        ObjectNode message = Json.STRICT.createObjectNode().put("role", "assistant");
        message.put("content", sentContent + (proposal.content().isEmpty() ? "" : separator()) + proposal.content());
        message.put("refusal", sentRefusal + proposal.refusal());
        allowed.forEach(each -> each.call().addTo(message));
        JsonStrings.replaceAll(message, JsonStrings::storable);
        stored = true;
        return context.addReply(
                        Json.STRICT.treeToValue(message, Message.class),
                        allowed.stream()
                                .map(each -> requireNonNull(each.decision().action()))
                                .toList(),
                        List.copyOf(sentFrom))
                .compromised();
    }

    private void overturnAllowed() {
        for (Allowed each : allowed) {
            decisions.set(decisions.indexOf(each.decision()), each.decision().overturned());
            refused.add(each.decision().overturned());
        }
        reportUnsent();
    }

    /** Otherwise an incident's report would list them as actions that may have run. */
    private void reportUnsent() {
        allowed.forEach(each -> context.ledger()
                .call(new ReportOutcome(requireNonNull(each.decision().action()), Outcome.FAILED)));
        allowed.clear();
    }
}
