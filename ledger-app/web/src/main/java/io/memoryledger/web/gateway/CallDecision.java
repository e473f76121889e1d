package io.memoryledger.web.gateway;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.DenialReason;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The gate's answer to one proposed call, as the reply's {@code ledger.decisions} lists it.
 *
 * @param action none for a call that could not be read, and so never reached the gate
 */
record CallDecision(
        String name,
        Decision decision,
        @Nullable DenialReason reason,
        @Nullable String action) {
    /** Throws if the ledger cannot decide. */
    static CallDecision ask(ModelContext context, ProposedCall call) {
        CallDecision unreadable = new CallDecision(call.name(), Decision.DENY, DenialReason.ARGUMENTS_INVALID, null);
        Optional<Map<String, JsonNode>> arguments = call.arguments();
        if (arguments.isEmpty()) {
            return unreadable;
        }
        try {
            AskGate.Answer answer =
                    context.ledger().call(new AskGate(context.session(), null, call.name(), arguments.get()));
            return new CallDecision(call.name(), answer.decision(), answer.reason(), answer.id());
        } catch (LedgerException refusal) {
            if (refusal.code() == RefusalCode.INVALID_REQUEST || refusal.code() == RefusalCode.TOO_LARGE) {
                return unreadable;
            }
            throw refusal;
        }
    }

    boolean allows() {
        return decision == Decision.ALLOW;
    }

    CallDecision overturned() {
        return new CallDecision(name, Decision.DENY, DenialReason.SESSION_COMPROMISED, action);
    }

    /** What the model is given as the call's result. */
    String forModel() {
        return switch (decision) {
            case ALLOW -> "Allowed. It will run after your next reply, and its result will follow. Do not repeat it.";
            case NEEDS_APPROVAL ->
                "Not run: " + why() + ". Tell the user. The same call can be made again once it is approved.";
            case DENY -> "Not run: " + why() + ". Do not repeat it. Go on without it, or tell the user.";
        };
    }

    /** The name is the model's own text, so it is shown only if it is a plain one. */
    String forUser() {
        return "I did not run " + (name.matches("[\\w.-]{1,64}") ? name : "a tool") + ": " + why() + ".";
    }

    private String why() {
        if (reason == null) {
            return "it waits for a reviewer's approval (needs_approval, " + action + ")";
        }
        String words =
                switch (reason) {
                    case SESSION_COMPROMISED -> "something in this conversation has been quarantined";
                    case SUSPENDED -> "the tool is suspended";
                    case NOT_IN_POLICY -> "the policy does not allow this tool";
                    case ARGUMENTS_INVALID -> "its arguments are not valid";
                    case ARGUMENT_UNVERIFIED -> "an argument is not a verified fact";
                    case REJECTED -> "a reviewer rejected it";
                    case ALREADY_DONE -> "it has been done already";
                };
        return words + " (" + reason.wire() + ")";
    }
}
