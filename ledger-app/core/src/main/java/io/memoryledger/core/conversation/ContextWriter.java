package io.memoryledger.core.conversation;

import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.AddMessages.CaptureMode;
import io.memoryledger.api.command.ConversationCall;
import io.memoryledger.api.event.ConversationEvent.ItemsSeen;
import io.memoryledger.api.event.Revision;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.access.Suspensions;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.ItemLists;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Drafts what one call adds to a conversation's contexts. The conversation has seen whatever they have. */
final class ContextWriter {
    private final CommandContext context;
    private final OpenConversation conversation;
    private final MessageCapture capture;
    private final List<Item> seen = new ArrayList<>();
    private final List<Revision> stored = new ArrayList<>();

    ContextWriter(CommandContext context, ConversationCall call, @Nullable CaptureMode mode, List<String> records) {
        Suspensions.refuseSuspendedWriter(context);
        this.context = context;
        conversation = OpenConversation.enter(
                context, Access.requiredSubjectOf(context.key(), call.subject()), call.conversation(), records);
        capture = new MessageCapture(
                context,
                conversation,
                new AddMessages(call.subject(), call.conversation(), List.of(), List.of(), Map.of(), null, mode));
    }

    OpenConversation conversation() {
        return conversation;
    }

    MessageCapture capture() {
        return capture;
    }

    /** Drafts the sightings that a context's session lacks. It may be one that this call opens. */
    void see(String session, Collection<? extends Item> items) {
        Optional<Session> known = context.state().session(session);
        IntSet unseen = ItemLists.ordinals(
                items.stream().filter(item -> known.isEmpty() || !known.get().hasSeen(item)));
        if (!unseen.isEmpty()) {
            context.append(new ItemsSeen(session, ItemLists.refs(context.state(), unseen)));
        }
        seen.addAll(items);
    }

    String store(String session, MessageSource message, @Nullable String previous) {
        String source = message.store(context, conversation.subject(), session, previous, capture);
        stored.add(new Revision(source, 1));
        return source;
    }

    /** Drafts a stored part's memories, and gives their ids. */
    Set<String> remember(MessagePart part, String source) {
        return capture.write(part, source, capture.quotesOf(part)).keySet();
    }

    /** Drafts the conversation's own sightings of all this, and of what was recalled. */
    void finish(List<StoredMemory> recalled) {
        seen.addAll(recalled);
        conversation.see(seen, stored);
    }
}
