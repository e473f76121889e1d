package io.memoryledger.web.hooks;

import io.memoryledger.api.BlankText;
import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.AddMessages.CaptureMode;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.command.ContinueConversation;
import io.memoryledger.api.command.GateAction;
import io.memoryledger.api.command.ReportToolOutcome;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.model.Message;
import io.memoryledger.api.model.Outcome;
import io.memoryledger.core.input.Limits;
import io.memoryledger.core.input.TextPieces;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The calls of one Claude Code session. Nobody can shorten or mend what a hook is sent, so this fits it to the limits. */
record HookConversation(
        Ledger ledger, Limits limits, @Nullable String subject, String name) {
    private static final int CONTEXT_TOKENS = 2_000;

    Search.Found search(String prompt) {
        String query = pieces(prompt, Limit.QUERY_BYTES).get(0);
        return ledger.call(Search.of(subject, name, query).withinTokens(CONTEXT_TOKENS));
    }

    AskGate.Answer gate(String ref, String tool, Map<String, JsonNode> arguments) {
        return ledger.call(new GateAction(subject, name, ref, tool, arguments));
    }

    /** A call that the gate never saw, or denied, has no outcome. Its result is a source all the same. */
    void report(String ref, Outcome outcome) {
        ignoring(
                Set.of(RefusalCode.NOT_FOUND, RefusalCode.CONFLICT),
                new ReportToolOutcome(subject, name, ref, outcome));
    }

    /** The earlier session may have run with no hooks. */
    void continueFrom(String earlier) {
        ignoring(Set.of(RefusalCode.NOT_FOUND), new ContinueConversation(subject, name, earlier));
    }

    AddMessages.Added add(List<Message> messages) {
        return ledger.call(AddMessages.of(subject, name, messages).capturing(CaptureMode.AUTOMATIC));
    }

    /** One message, or several if the text is over the limit of one. */
    List<Message> messages(String text, Function<String, Message> ofText, @Nullable String origin) {
        return pieces(text, Limit.SOURCE_BYTES).stream()
                .filter(piece -> !BlankText.is(piece) || BlankText.is(text))
                .map(ofText)
                .map(message -> origin == null
                        ? message
                        : message.from(pieces(origin, Limit.REASON_BYTES).get(0)))
                .toList();
    }

    private List<String> pieces(String text, Limit limit) {
        return TextPieces.of(text, limits.of(limit));
    }

    private void ignoring(Set<RefusalCode> harmless, Call<?> call) {
        try {
            ledger.call(call);
        } catch (LedgerException refusal) {
            if (!harmless.contains(refusal.code())) {
                throw refusal;
            }
        }
    }
}
