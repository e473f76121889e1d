package io.memoryledger.core.session;

import io.memoryledger.api.Call;
import io.memoryledger.api.Permission;
import io.memoryledger.api.event.CaptureEvent;
import io.memoryledger.api.model.Id;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sent by the server, under a connection's key, to find the session that the connection is bound to. No client can
 * send it.
 *
 * @param session one of the key's open sessions; or null for its standing one, which is opened if there is none
 */
public record JoinSession(@Nullable String session) implements Call<Id> {
    public static Acceptance<Id> join(CommandContext context, JoinSession command) {
        Access.require(context.key(), Permission.RECALL, Permission.CAPTURE);
        if (command.session() != null) {
            return Acceptance.of(new Id(Sessions.stillOpen(context.state(), context.key(), command.session())
                    .id()));
        }
        // A compromised one is still the answer: only closing it, which its user does, gives the key a clean one.
        return context.state().sessionsOpenedBy(context.key().id()).stream()
                .filter(known -> known.purpose() == CaptureEvent.Purpose.STANDING && !known.closed())
                .findFirst()
                .map(standing -> Acceptance.of(new Id(standing.id())))
                .orElseGet(() -> open(context));
    }

    private static Acceptance<Id> open(CommandContext context) {
        String subject = Access.requiredSubjectOf(context.key(), null);
        String id = context.newId("ses");
        context.append(
                new CaptureEvent.SessionOpened(id, subject, CaptureEvent.Purpose.STANDING, List.of(), List.of()));
        return Acceptance.created(new Id(id));
    }
}
