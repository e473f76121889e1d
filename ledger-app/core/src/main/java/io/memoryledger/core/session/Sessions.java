package io.memoryledger.core.session;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CloseSession;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.event.CaptureEvent.Purpose;
import io.memoryledger.api.event.CaptureEvent.SessionClosed;
import io.memoryledger.api.event.CaptureEvent.SessionOpened;
import io.memoryledger.api.model.Id;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.decision.WithheldException;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.SeenItems;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.Lookup;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;

/** A session belongs to the key that opened it, and stops working while anything that it saw is withheld. */
public final class Sessions {
    private Sessions() {}

    public static Acceptance<Id> open(CommandContext context, OpenSession command) {
        String subject = Access.requiredSubjectOf(context.key(), command.subject());
        List<String> continues = command.continues().stream().distinct().toList();
        List<Session> earlier = continues.stream()
                .map(id -> context.state()
                        .session(id)
                        .filter(session -> session.subject().equals(subject))
                        .orElseThrow(() -> Lookup.missing("session", id)))
                .toList();
        earlier.forEach(Sessions::refuseIfCompromised);
        String id = context.newId("ses");
        context.append(new SessionOpened(
                id,
                subject,
                Purpose.AGENT,
                command.records().stream().distinct().toList(),
                continues));
        return Acceptance.created(new Id(id));
    }

    public static Acceptance<Id> close(CommandContext context, CloseSession command) {
        if (!own(context.state(), context.key(), command.session()).closed()) {
            context.append(new SessionClosed(command.session()));
        }
        return Acceptance.of(new Id(command.session()));
    }

    /** The key's own session, still open, or a context's that the key reaches. */
    public static Session stillOpen(TenantState state, Key key, String id) {
        Session session = state.session(id)
                .filter(known -> known.isContext() && key.reaches(known))
                .orElseGet(() -> own(state, key, id));
        if (session.closed()) {
            throw RefusalCode.SESSION_CLOSED.because(
                    "the session '" + id + "' is closed; open another, which can continue it");
        }
        return session;
    }

    /** The same, and not compromised. */
    public static Session usable(TenantState state, Key key, String id) {
        Session session = stillOpen(state, key, id);
        refuseIfCompromised(session);
        return session;
    }

    public static void refuseIfCompromised(Session session) {
        if (session.compromised()) {
            IntSet held = ItemLists.ordinals(SeenItems.of(session).sightings().stream()
                    .map(RecordedStep::item)
                    .filter(Item::withheld));
            throw new WithheldException(
                    RefusalCode.SESSION_COMPROMISED,
                    (session.inConversation() ? "the conversation" : "the session '" + session.id() + "'")
                            + " has seen something that an incident withholds; start a new one with an empty context",
                    session.state(),
                    incident -> held.intStream().anyMatch(incident::holds));
        }
    }

    private static Session own(TenantState state, Key key, String id) {
        return state.session(id)
                .filter(session -> !session.inConversation() && session.key().equals(key.id()))
                .orElseThrow(() -> Lookup.missing("session", id));
    }
}
