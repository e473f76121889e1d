package io.memoryledger.api.command;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.command.AddMessages.CaptureMode;
import io.memoryledger.api.command.AddMessages.Receipt;
import io.memoryledger.api.model.Lists;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Shows the ledger all that a model is about to be given, and recalls for it. The context gets a session that has seen
 * those messages that are not withheld, so it can act even if its conversation cannot.
 *
 * @param subject a pinned key may leave it out
 * @param conversation the host's name for it; none means the subject's standing conversation
 * @param messages the whole of one request to the model
 * @param query what to recall memories for; with none, nothing is recalled. It is not stored
 * @param maxTokens leaves out the memories that would make their block longer than this
 * @param capture {@code extract} by default
 * @param records the sources whose facts may verify arguments; by default, those of the conversation's first call
 */
@Route(
        http = "POST /v1/context",
        cli = "context open",
        summary = "Check all that a model is about to be given, and recall for it.",
        permissions = {Permission.INGEST, Permission.CAPTURE, Permission.RECALL},
        needsAll = true)
public record OpenContext(
        @Nullable String subject,
        @Nullable String conversation,
        @Sized(Limit.MESSAGES) List<Message> messages,
        @Sized(Limit.QUERY_BYTES) @Nullable String query,
        @Sized(Limit.RECALL) @Nullable Integer limit,
        @Nullable Integer maxTokens,
        @Nullable CaptureMode capture,
        List<String> records)
        implements Command<OpenContext.OpenedContext>, ConversationCall {
    public OpenContext {
        messages = Lists.orEmpty(messages);
        records = Lists.orEmpty(records);
    }

    public static OpenContext of(@Nullable String subject, @Nullable String conversation, List<Message> messages) {
        return new OpenContext(subject, conversation, messages, null, null, null, null, List.of());
    }

    public OpenContext recalling(@Nullable String query) {
        return new OpenContext(subject, conversation, messages, query, limit, maxTokens, capture, records);
    }

    public OpenContext onRecords(List<String> records) {
        return new OpenContext(subject, conversation, messages, query, limit, maxTokens, capture, records);
    }

    public OpenContext capturing(CaptureMode capture) {
        return new OpenContext(subject, conversation, messages, query, limit, maxTokens, capture, records);
    }

    /**
     * What the model may be given.
     *
     * @param session in which to ask the gate, and to add the model's reply
     * @param messages one for each message of the call, in order. Keep those that are {@code withheld} from the model
     * @param cleanCalls the indexes of withheld messages whose tool calls the model may still be given
     * @param memories those that were recalled
     * @param recalled the same memories as one labelled block for a prompt; empty if there are none
     * @param withheld how many of the subject's memories incidents hold
     */
    public record OpenedContext(
            String session,
            List<Receipt> messages,
            List<Integer> cleanCalls,
            List<Memory> memories,
            String recalled,
            int withheld) {}
}
