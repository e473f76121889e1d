package io.memoryledger.core.gate;

import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.model.Policy;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.grounding.SeenText;
import io.memoryledger.core.state.Session;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The gate's own search of a session's text. It reads only what the search before the queue did not. */
final class CheckedText {
    private final CommandContext context;
    private final Session session;
    private final AskGate command;
    private @Nullable SeenText text;

    CheckedText(CommandContext context, Session session, AskGate command) {
        this.context = context;
        this.session = session;
        this.command = command;
    }

    boolean groundsAction() {
        SeenText seen = text();
        if (seen.mentions().terms().groundedBy(new BitSet())) {
            return true;
        }
        seen.catchUp(session);
        return seen.grounds(context);
    }

    SeenText whole() {
        SeenText seen = text();
        seen.catchUp(session);
        seen.searchAll(context);
        return seen;
    }

    private SeenText text() {
        if (text == null) {
            Policy policy = context.state().policy();
            text = context.searchResults()
                    .text()
                    .flatMap(proposed -> proposed.take(policy))
                    .orElseGet(() -> new SeenText(GateSearch.termsOf(policy, command)));
        }
        return text;
    }
}
