package io.memoryledger.core.state;

import static io.memoryledger.core.state.EventCases.on;

import io.memoryledger.api.event.ConversationEvent;
import io.memoryledger.api.event.ConversationEvent.ContextPlaced;
import io.memoryledger.api.event.ConversationEvent.ConversationContinued;
import io.memoryledger.api.event.ConversationEvent.ConversationStarted;
import io.memoryledger.api.event.ConversationEvent.ItemsSeen;
import io.memoryledger.api.event.ConversationEvent.MessageAdded;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Role;
import io.memoryledger.core.state.ConversationTables.MessageTable;
import io.memoryledger.core.state.ConversationTables.ResultTable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Folds conversations and their messages, and what other events mean in a conversation's session. */
record ConversationFold(TenantState state, ConversationTables tables, RecordedEvent recorded, Session session) {
    private static final EventCases<ConversationFold, Void> CASES = new EventCases<>(
            ConversationEvent.class,
            on(ConversationStarted.class, ConversationFold::start),
            on(ConversationContinued.class, ConversationFold::carryOn),
            on(ContextPlaced.class, ConversationFold::place),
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
        if (!session.isStandingConversation()) {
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

    private void carryOn(ConversationContinued event) {
        tables.continued.add(
                session.row(), state.session(event.from()).orElseThrow().row());
    }

    private void place(ContextPlaced event) {
        StoredConversation conversation =
                StoredConversation.find(state, event.conversation()).orElseThrow();
        tables.ofSession.set(session.row(), conversation.row());
        tables.naming.set(
                session.row(), tables.naming.get(conversation.session().row()));
        endContextAt(messageOf(event.last()));
    }

    private void endContextAt(int message) {
        tables.lastOfContext.set(session.row(), message);
        if (message != 0) {
            tables.messages.context.set(message, session.row());
        }
    }

    private int messageOf(@Nullable String source) {
        return source == null
                ? 0
                : tables.messages.ofItem.get(revisionOf(source).ordinal());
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
        SourceRevision item = revisionOf(event.source());
        int follows = messageOf(event.follows());
        messages.item.set(row, item.ordinal());
        messages.ofItem.set(item.ordinal(), row);
        messages.follows.set(row, follows);
        messages.captured.set(row, event.captured());
        messages.digest.set(row, event.digest().bits());
        messages.byDigest.add(row, event.digest().bits());
        messages.byPlace.add(row, event.digest().bits() + follows);
        if (event.words() != null) {
            messages.words.set(row, event.words().bits());
            messages.byWords.add(row, event.words().bits());
        }
        if (event.call() != null) {
            messages.call.set(row, event.call().digest().bits());
            messages.byCall.add(row, event.call().digest().bits());
            messages.tool.set(row, state.tables.labels.intern(event.call().tool()));
            Optional.ofNullable(event.call().action())
                    .flatMap(state::action)
                    .ifPresent(action -> messages.action.set(row, action.row()));
        }
        if (event.role() != Role.SYSTEM && session.isContext()) {
            endContextAt(row);
            if (follows != 0 && Role.ASSISTANT.wire().equals(item.channel())) {
                messages.reply.set(follows, row);
            }
        } else if (event.role() != Role.SYSTEM) {
            tables.lastMessage.set(tables.ofSession.get(session.row()), row);
        }
        see(item);
    }

    private void see(Item item) {
        new StepAppender(session, recorded.sequence()).saw(item);
    }

    private SourceRevision revisionOf(String source) {
        return state.source(source).orElseThrow().revision(1);
    }

    private int actor() {
        return state.tables.labels.intern(recorded.actor());
    }
}
