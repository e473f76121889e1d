package io.memoryledger.core.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.model.Message;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.input.Limits;
import io.memoryledger.core.recall.EchoedBlocks;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One call's messages, read into their parts.
 *
 * @param echoed by the index of a message, the recalled memories whose prompt block it held
 */
record CallMessages(List<MessagePart> parts, Map<Integer, List<StoredMemory>> echoed) {
    /**
     * Each tool's result has its tool's name, if the message or a call before it gives that.
     *
     * @param mayBeEmpty whether a user's or a system message with no content is taken, as a model takes it
     */
    static CallMessages read(CommandContext context, String subject, List<Message> messages, boolean mayBeEmpty) {
        if (messages.isEmpty()) {
            throw RefusalCode.INVALID_REQUEST.because("messages is empty");
        }
        CallMessages call = new CallMessages(new ArrayList<>(), new HashMap<>());
        Map<String, String> tools = new HashMap<>();
        for (int i = 0; i < messages.size(); i++) {
            int index = i;
            for (MessagePart part : new MessageReader(
                            i, messages.get(i), text -> call.withoutBlocks(context.state(), subject, index, text))
                    .parts(mayBeEmpty)) {
                if (part.form() == MessagePart.Form.TOOL_CALL && part.callId() != null) {
                    tools.put(part.callId(), part.name());
                }
                call.add(part.name() == null ? part.named(tools.get(part.callId())) : part, context.limits());
            }
        }
        return call;
    }

    private void add(MessagePart part, Limits limits) {
        limits.check(Limit.SOURCE_BYTES, part.text().getBytes(UTF_8).length, part.path() + ".content");
        if (part.name() != null) {
            String channel = "tool:" + part.name();
            limits.check(Limit.ID_CHARACTERS, channel.codePointCount(0, channel.length()), part.path() + "'s name");
        }
        parts.add(part);
        limits.check(Limit.MESSAGES, parts.size(), "the number of parts up to " + part.path());
    }

    private String withoutBlocks(TenantState state, String subject, int index, String text) {
        EchoedBlocks blocks = EchoedBlocks.cutFrom(text, id -> state.memory(id)
                .filter(memory -> memory.visibleTo(subject))
                .isPresent());
        blocks.memories().forEach(id -> echoed.computeIfAbsent(index, first -> new ArrayList<>())
                .add(Lookup.memory(state, id)));
        return blocks.rest();
    }
}
