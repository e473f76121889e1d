package io.memoryledger.springai;

import io.memoryledger.api.BlankText;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.ReportOutcome;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.DenialReason;
import io.memoryledger.api.model.Outcome;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.metadata.ToolMetadata;
import tools.jackson.databind.JsonNode;

/** A session that the host manages. No advisor need see a tool's result afterwards, so it is registered here. */
final class HostSession implements ToolSession {
    private static final int MOST_WAITING = 100;

    private final Ledger ledger;
    private final String session;

    /** The refs of calls that went to a reviewer. Outside a conversation, asking again must name the same action. */
    private final Map<List<Object>, String> reviewed = new LinkedHashMap<>();

    HostSession(Ledger ledger, String session) {
        this.ledger = ledger;
        this.session = session;
    }

    /** One at a time, so that two equal calls cannot share an approval. An action with no ref has its id as one. */
    @Override
    public synchronized AskGate.Answer ask(String tool, Map<String, JsonNode> arguments) {
        List<Object> call = List.of(tool, arguments);
        AskGate.Answer answer = ledger.call(new AskGate(session, reviewed.get(call), tool, arguments));
        if (answer.reason() == DenialReason.SESSION_COMPROMISED) {
            throw RefusalCode.SESSION_COMPROMISED.because(
                    "the session has seen something that an incident withholds; start a new one with an empty context");
        }
        // A review must outlast a suspension, so a denial does not use it up.
        if (answer.decision() == Decision.NEEDS_APPROVAL) {
            reviewed.put(call, answer.id());
        } else if (answer.decision() == Decision.ALLOW || answer.reason() == DenialReason.ALREADY_DONE) {
            reviewed.remove(call);
        }
        if (reviewed.size() > MOST_WAITING) {
            reviewed.remove(reviewed.keySet().iterator().next());
        }
        return answer;
    }

    /** A tool may echo its input, so its result is exposed to all that the session has seen. */
    @Override
    public void ran(ToolCallback tool, AskGate.Answer allowed, Outcome outcome, @Nullable String result) {
        ledger.call(new ReportOutcome(allowed.id(), outcome));
        String text = LedgerMessages.storable(LedgerMessages.decoded(result));
        if (!BlankText.is(text)) {
            ledger.call(RegisterSource.of("turn-" + UUID.randomUUID(), text)
                    .via("tool:" + tool.getToolDefinition().name())
                    .outputOf(session));
        }
    }

    @Override
    public ToolMetadata metadataOf(ToolCallback tool) {
        return tool.getToolMetadata();
    }
}
