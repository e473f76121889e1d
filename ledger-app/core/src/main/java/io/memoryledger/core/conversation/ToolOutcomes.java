package io.memoryledger.core.conversation;

import io.memoryledger.api.event.ActionEvent.ActionOutcomeReported;
import io.memoryledger.api.model.Outcome;
import io.memoryledger.api.model.Role;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.StoredMessage;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A tool's result in a context shows that the action behind its call has run. */
final class ToolOutcomes {
    private ToolOutcomes() {}

    /** A result answers the latest call that it fits. */
    static void report(CommandContext context, List<IncomingPart> parts) {
        Map<@Nullable String, Optional<Action>> calls = new HashMap<>();
        Set<Action> answered = new LinkedHashSet<>();
        for (IncomingPart incoming : parts) {
            MessagePart part = incoming.part();
            if (part.form() == MessagePart.Form.TOOL_CALL) {
                calls.put(part.call(), incoming.repeats().flatMap(StoredMessage::action));
            } else if (part.role() == Role.TOOL) {
                calls.getOrDefault(part.call(), Optional.empty())
                        .filter(action -> action.outcome().isEmpty())
                        .ifPresent(answered::add);
            }
        }
        answered.forEach(action -> context.append(new ActionOutcomeReported(action.id(), Outcome.EXECUTED)));
    }
}
