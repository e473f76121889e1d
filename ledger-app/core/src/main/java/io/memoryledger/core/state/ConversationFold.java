package io.memoryledger.core.state;

import static io.memoryledger.core.state.EventCases.on;

import io.memoryledger.api.event.ConversationEvent;
import io.memoryledger.api.event.ConversationEvent.ConversationStarted;
import io.memoryledger.api.event.ConversationEvent.ItemsSeen;
import io.memoryledger.api.event.ConversationEvent.MessageAdded;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Role;
import io.memoryledger.core.state.ConversationTables.MessageTable;
import io.memoryledger.core.state.ConversationTables.ResultTable;
import java.util.List;

/** Folds conversations and their messages, and what other events mean in a conversation's session. */
record ConversationFold(TenantState state, ConversationTables tables, RecordedEvent recorded, Session session) {
    private static final EventCases<ConversationFold, Void> CASES = new EventCases<>(
            ConversationEvent.class,
            on(ConversationStarted.class, ConversationFold::start),
            on(MessageAdded.class, ConversationFold::addMessage),
            on(
                    ItemsSeen.class,
                    (fold, event) -> fold.state.resolve(event.items()).forEach(fold::see)));

    static void apply(TenantState state, RecordedEvent recorded, ConversationEvent event) {
        CASES.apply(of(state.session(event.session()).orElseThrow(), recorded), event);
    }

    static ConversationFold of(Session session, RecordedEvent recorded) {
        return new ConversationFold(session.state(), session.state().tables.conversations, recorded, session);
    }

    void wrote(int memory) {
        if (session.inConversation()) {
            tables.writer.set(memory, actor());
            tables.memoriesByWriter.add(actor(), memory);
        }
    }

    void asked(int action) {
        if (session.inConversation() && tables.askers.newestFirst(action).noneMatch(key -> key == actor())) {
            tables.askers.add(action, actor());
        }
    }

    void recalled(List<String> memories) {
        if (!session.inConversation() || session.conversationName().isPresent()) {
            return;
        }
        ResultTable returned = tables.returned;
        for (String id : memories) {
            int row = returned.rows.next();
            returned.item.set(row, state.memory(id).orElseThrow().ordinal());
            returned.sequence.set(row, Math.toIntExact(recorded.sequence()));
            returned.at.set(row, recorded.at().toEpochMilli());
            tables.results.add(tables.ofSession.get(session.row()), row);
        }
    }

    private void start(ConversationStarted event) {
        int row = StoredConversation.find(state, event.conversation())
                .map(StoredConversation::row)
                .orElseGet(() -> addConversation(event.conversation()));
        tables.session.set(row, session.row());
        tables.ofSession.set(session.row(), row);
        if (event.commitment() != null) {
            tables.naming.set(session.row(), Math.toIntExact(recorded.sequence()));
        }
    }

    private int addConversation(Digest digest) {
        int row = tables.rows.next();
        tables.digest.set(row, digest.bits());
        tables.byDigest.add(row, digest.bits());
        return row;
    }

    private void addMessage(MessageAdded event) {
        MessageTable messages = tables.messages;
        int row = messages.rows.next();
        Item item = revisionOf(event.source());
        int follows = event.follows() == null
                ? 0
                : messages.ofItem.get(revisionOf(event.follows()).ordinal());
        messages.item.set(row, item.ordinal());
        messages.ofItem.set(item.ordinal(), row);
        messages.follows.set(row, follows);
        messages.captured.set(row, event.captured());
        messages.digest.set(row, event.digest().bits());
        messages.byDigest.add(row, event.digest().bits());
        messages.byPlace.add(row, event.digest().bits() + follows);
        if (event.call() != null) {
            messages.call.set(row, event.call().digest().bits());
            messages.byCall.add(row, event.call().digest().bits());
            messages.tool.set(row, state.tables.labels.intern(event.call().tool()));
        }
        if (event.role() != Role.SYSTEM) {
            tables.lastMessage.set(tables.ofSession.get(session.row()), row);
        }
        see(item);
    }

    private void see(Item item) {
        new StepAppender(session, recorded.sequence()).saw(item);
    }

    private Item revisionOf(String source) {
        return state.source(source).orElseThrow().revision(1);
    }

    private int actor() {
        return state.tables.labels.intern(recorded.actor());
    }
}
