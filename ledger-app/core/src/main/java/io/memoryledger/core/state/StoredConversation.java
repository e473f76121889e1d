package io.memoryledger.core.state;

import io.memoryledger.api.event.Digest;
import io.memoryledger.core.state.ConversationTables.ResultTable;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A conversation of one subject, without its name. */
public record StoredConversation(TenantState state, int row) {
    public static Optional<StoredConversation> find(TenantState state, Digest digest) {
        ConversationTables tables = state.tables.conversations;
        int row = tables.byDigest.find(digest.bits(), each -> tables.digest.get(each) == digest.bits());
        return row == 0 ? Optional.empty() : Optional.of(new StoredConversation(state, row));
    }

    /** The one in which it goes on. */
    public Session session() {
        return new Session(state, tables().session.get(row));
    }

    /** The newest that is not a system message. */
    public Optional<StoredMessage> lastMessage() {
        return StoredMessage.at(state, tables().lastMessage.get(row));
    }

    /** The sequence of its session's latest own step, or else of its opening. */
    public long lastActiveAt() {
        Session session = session();
        return Math.max(session.sequence(), tables().activeAt.get(session.row()));
    }

    /** What this standing conversation's own searches returned after a sequence, and from a time on. Newest first. */
    public List<Item> resultsSince(long sequence, Instant time) {
        ResultTable returned = tables().returned;
        return tables().results
                .newestFirst(row)
                .takeWhile(result ->
                        returned.sequence.get(result) > sequence && returned.at.get(result) >= time.toEpochMilli())
                .mapToObj(result -> state.item(returned.item.get(result)))
                .toList();
    }

    private ConversationTables tables() {
        return state.tables.conversations;
    }
}
