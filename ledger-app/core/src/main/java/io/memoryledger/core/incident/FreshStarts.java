package io.memoryledger.core.incident;

import io.memoryledger.api.event.CaptureEvent.SessionClosed;
import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.TenantState;
import java.util.stream.Stream;

/** Ends the session of each standing conversation that only closed incidents compromise, so that it starts afresh. */
final class FreshStarts {
    private FreshStarts() {}

    static void afterClosing(CommandContext context, IncidentState closed) {
        end(context, closed, Stream.of(closed));
    }

    /** The withdrawn incident may have been the last open one that a conversation waited for. */
    static void afterWithdrawing(CommandContext context, IncidentState withdrawn) {
        end(context, withdrawn, Stream.empty());
    }

    private static void end(CommandContext context, IncidentState ending, Stream<IncidentState> closing) {
        TenantState state = context.state();
        Stream.concat(closing, state.incidents().stream().filter(other -> !other.equals(ending) && isClosed(other)))
                .flatMap(incident -> incident.conversationSessions().stream())
                .distinct()
                .map(row -> new Session(state, row))
                .filter(session -> !session.closed() && session.isStandingConversation())
                .filter(session ->
                        session.compromisedBy().stream().allMatch(each -> each.equals(ending) || isClosed(each)))
                .forEach(session -> context.append(new SessionClosed(session.id())));
    }

    private static boolean isClosed(IncidentState incident) {
        return incident.status() == IncidentStatus.CLOSED;
    }
}
