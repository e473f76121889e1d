package io.memoryledger.api.event;

import io.memoryledger.api.model.Items;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What was done to the log and its content. */
public sealed interface AuditEvent extends Event {
    /**
     * The content is the reason.
     *
     * @param contents the sequences of the events whose content is destroyed
     * @param quotedIn the sequences of the remarks that quote what is destroyed, and stay
     * @param barredImports for each memory, of its subject and its normalised text
     */
    record ItemsErased(
            Items items,
            @Nullable String subject,
            List<Long> contents,
            List<Long> quotedIn,
            List<Digest> barredImports,
            @Override String commitment)
            implements AuditEvent {}

    /** These erased sources of the subject take new revisions again. The content is the reason. */
    record SubjectReadmitted(
            String subject, List<String> sources, @Override String commitment) implements AuditEvent {}

    /**
     * Users' text was shown outside any session.
     *
     * @param call the name of the query that showed it
     */
    record TextAudited(String call, Items items) implements AuditEvent {}

    /**
     * The log was restored, and goes on as {@code log}.
     *
     * @param lostEvents how many events neither the backup nor the witness had; null if there was no witness to tell
     * @param lostText all the events whose content the ledger now lacks for want of a backup of it
     */
    record LedgerRestored(
            String log, String previousOrigin, @Nullable Long lostEvents, List<SequenceRange> lostText)
            implements AuditEvent {}

    /**
     * The content is the id that the pseudonym stands for.
     *
     * @param subject stored as the pseudonym, like every subject. The event feed shows the id here, until its erasure
     */
    record SubjectNamed(
            String pseudonym, String subject, @Override String commitment) implements AuditEvent {}

    /**
     * A subject whose id earlier events hold in the clear goes on under a pseudonym.
     *
     * @param idHash the hex SHA-256 of that id
     */
    record SubjectLinked(String pseudonym, String idHash) implements AuditEvent {}
}
