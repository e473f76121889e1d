package io.memoryledger.core.state;

import io.memoryledger.api.event.Digest;
import io.memoryledger.core.state.ConversationTables.MessageTable;
import java.util.Optional;
import java.util.stream.Stream;

/** A message in its place in a conversation. Its digest covers the conversation too, or for a context the subject. */
public record StoredMessage(TenantState state, int row) {
    /** Newest first. */
    public static Stream<StoredMessage> withDigest(TenantState state, Digest digest) {
        MessageTable table = state.tables.conversations.messages;
        return table.byDigest
                .candidates(digest.bits())
                .filter(row -> table.digest.get(row) == digest.bits())
                .mapToObj(row -> new StoredMessage(state, row));
    }

    /** In all of a subject's conversations and contexts, newest first. */
    public static Stream<StoredMessage> withWords(TenantState state, Digest words) {
        return state.tables
                .conversations
                .messages
                .byWords
                .candidates(words.bits())
                .mapToObj(row -> new StoredMessage(state, row))
                .filter(message -> message.hasWords(words));
    }

    /** The tool that the newest call with this digest named. */
    public static Optional<String> toolOf(TenantState state, Digest call) {
        MessageTable table = state.tables.conversations.messages;
        int row = table.byCall.find(call.bits(), each -> table.call.get(each) == call.bits());
        return Optional.ofNullable(state.tables.labels.nameOrNull(table.tool.get(row)));
    }

    public static Optional<StoredMessage> of(SourceRevision source) {
        return at(
                source.state(),
                source.state().tables.conversations.messages.ofItem.get(source.ordinal()));
    }

    static Optional<StoredMessage> at(TenantState state, int row) {
        return row == 0 ? Optional.empty() : Optional.of(new StoredMessage(state, row));
    }

    public SourceRevision revision() {
        return (SourceRevision) state.item(table().item.get(row));
    }

    public Digest digest() {
        return new Digest(table().digest.get(row));
    }

    public boolean hasWords(Digest words) {
        return table().words.get(row) == words.bits();
    }

    /** Whether it or a memory of it was erased, or such a memory was retracted, replaced or rejected. */
    public boolean forgotten() {
        return erased()
                || memories()
                        .anyMatch(memory -> memory.destroyed()
                                || memory.review() == StoredMemory.Review.REJECTED
                                || !memory.changesInForce().isEmpty());
    }

    /** Those that were made of it, and the older ones that a model found it to repeat. */
    public Stream<StoredMemory> memories() {
        return Stream.concat(
                revision().derivatives().stream()
                        .filter(StoredMemory.class::isInstance)
                        .map(StoredMemory.class::cast),
                StoredJob.of(revision()).flatMap(job -> job.repeats().stream()));
    }

    /** Whether a call has asked for its memories. */
    public boolean captured() {
        return table().captured.isSet(row) || !revision().derivatives().isEmpty();
    }

    /** Whether it, or a memory of it, has been erased. Lost text counts if taking it again would undo a removal. */
    public boolean erased() {
        return Stream.concat(Stream.of(revision()), revision().derivatives().stream())
                .anyMatch(
                        item -> item.lost() ? item instanceof StoredMemory memory && memory.takenOut() : item.erased());
    }

    /** Whether a restore lost its text, which the conversation should then take again. */
    public boolean lost() {
        return revision().lost() && !revision().withheld() && !erased();
    }

    public Optional<StoredMessage> previous() {
        return at(state, table().follows.get(row));
    }

    /** The newest message with this digest that came straight after this one. */
    public Optional<StoredMessage> next(Digest digest) {
        return after(state, Optional.of(this), digest);
    }

    /** The same, or with no {@code previous} the newest that began a history. */
    public static Optional<StoredMessage> after(TenantState state, Optional<StoredMessage> previous, Digest digest) {
        MessageTable table = state.tables.conversations.messages;
        int follows = previous.map(StoredMessage::row).orElse(0);
        return at(
                state,
                table.byPlace.find(
                        digest.bits() + follows,
                        each -> table.follows.get(each) == follows && table.digest.get(each) == digest.bits()));
    }

    /** The newest reply that a context has made straight after it. */
    public Optional<StoredMessage> reply() {
        return at(state, table().reply.get(row));
    }

    /** For a call of a tool, the action that allowed it. */
    public Optional<Action> action() {
        return Optional.of(table().action.get(row))
                .filter(action -> action != 0)
                .map(action -> new Action(state, action));
    }

    /** The newest context that has ended with it, unless that has gone on since. */
    public Optional<Session> contextEndingHere() {
        return Optional.of(new Session(state, table().context.get(row)))
                .filter(session -> session.row() != 0 && session.lastOfContext().equals(Optional.of(this)));
    }

    private MessageTable table() {
        return state.tables.conversations.messages;
    }
}
