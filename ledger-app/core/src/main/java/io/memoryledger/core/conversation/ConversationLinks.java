package io.memoryledger.core.conversation;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.LinkConversation;
import io.memoryledger.api.event.ConversationEvent.ItemsSeen;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.session.Sessions;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.SeenItems;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.StoredConversation;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.Lookup;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lineage only ever grows by a link, so whoever chooses the conversation's name can hide nothing with it. */
public final class ConversationLinks {
    private ConversationLinks() {}

    public static Acceptance<LinkConversation.Linked> link(CommandContext context, LinkConversation command) {
        TenantState state = context.state();
        String subject = Access.requiredSubjectOf(context.key(), command.subject());
        Optional<Session> own = Optional.ofNullable(command.session()).map(id -> ownSession(context, subject, id));
        Optional<Session> session =
                own.or(() -> StoredConversation.find(state, context.hasher().ofConversation(subject, null))
                        .map(StoredConversation::session));
        List<StoredMemory> memories = command.memories().stream()
                .map(id -> state.memory(id)
                        .filter(memory ->
                                session.filter(known -> known.hasSeen(memory)).isPresent())
                        .orElseThrow(
                                () -> RefusalCode.NOT_SEEN.because("memories: the session has not seen '" + id + "'")))
                .toList();

        OpenConversation conversation = OpenConversation.enter(context, subject, command.conversation());
        conversation.see(memories);
        // A session outlasts the conversations that it serves, so one that is compromised must not end it for the
        // others.
        if (!conversation.compromised()) {
            List<Item> seen = Stream.concat(
                            conversation.storedSession().stream()
                                    .flatMap(stored -> SeenItems.of(stored).sightings().stream())
                                    .map(RecordedStep::item),
                            conversation.newlySeen().stream())
                    .toList();
            if (own.isPresent()) {
                show(context, own.get(), seen);
            } else if (!seen.isEmpty()) {
                OpenConversation.enter(context, subject, null).see(seen);
            }
        }
        return Acceptance.of(new LinkConversation.Linked(conversation.compromised()));
    }

    private static Session ownSession(CommandContext context, String subject, String id) {
        Session session = Sessions.usable(context.state(), context.key(), id);
        if (!session.subject().equals(subject)) {
            throw Lookup.missing("session", id);
        }
        return session;
    }

    private static void show(CommandContext context, Session session, List<Item> items) {
        IntSet unseen = ItemLists.ordinals(items.stream().filter(item -> !session.hasSeen(item)));
        if (!unseen.isEmpty()) {
            context.append(new ItemsSeen(session.id(), ItemLists.refs(context.state(), unseen)));
        }
    }
}
