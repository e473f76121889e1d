package io.memoryledger.springai;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CloseSession;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.query.GetCaller;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ConcurrentLruCache;

/**
 * Finds the session of a conversation. The link is a source in the ledger itself, so a restart, or another instance of
 * the application, cannot give a conversation that has seen poison a clean session.
 */
final class Conversations {
    private static final String CHANNEL = "conversation";
    private static final int MOST_CACHED = 10_000;

    private final Ledger ledger;
    private final ConcurrentLruCache<String, AtomicReference<@Nullable Conversation>> cache =
            new ConcurrentLruCache<>(MOST_CACHED, link -> new AtomicReference<>());
    private volatile @Nullable String pinnedSubject;

    Conversations(Ledger ledger) {
        this.ledger = ledger;
    }

    /** If the conversation is new, {@code begin} runs before it is linked, and can refuse it by throwing. */
    Conversation find(@Nullable String named, String id, List<String> records, Consumer<Conversation> begin) {
        String subject = named == null ? pinnedSubject() : named;
        String link = "conversation-" + Digests.of(List.of(subject, id));
        AtomicReference<@Nullable Conversation> cached = cache.get(link);
        Conversation conversation = cached.get();
        if (conversation == null) {
            conversation = lookUp(link, subject, records, begin);
            cached.set(conversation);
        }
        return conversation;
    }

    /** A session of its own handles the link, which would otherwise count as unverified input at the gate. */
    private Conversation lookUp(String link, String subject, List<String> records, Consumer<Conversation> begin) {
        String clerk = ledger.call(OpenSession.of(subject)).id();
        try {
            return linked(clerk, link, subject).orElseGet(() -> open(clerk, link, subject, records, begin));
        } finally {
            ledger.call(new CloseSession(clerk));
        }
    }

    private Optional<Conversation> linked(String clerk, String link, String subject) {
        try {
            return Optional.of(new Conversation(
                    ledger, ledger.call(new ReadSource(clerk, link)).text(), subject));
        } catch (LedgerException e) {
            if (e.code() == RefusalCode.NOT_FOUND) {
                return Optional.empty();
            }
            if (e.code() == RefusalCode.SOURCE_TOMBSTONED || e.code() == RefusalCode.SOURCE_WITHHELD) {
                throw new LedgerException(
                        RefusalCode.SESSION_COMPROMISED,
                        "an incident or an erasure has taken the conversation; start a new one with an empty context",
                        e);
            }
            throw e;
        }
    }

    private Conversation open(
            String clerk, String link, String subject, List<String> records, Consumer<Conversation> begin) {
        String session =
                ledger.call(new OpenSession(subject, records, List.of())).id();
        Conversation conversation = new Conversation(ledger, session, subject);
        begin.accept(conversation);
        try {
            // A source's producer never changes, so of two instances that race here, one gets a conflict.
            ledger.call(RegisterSource.of(link, session).via(CHANNEL).outputOf(clerk));
            return conversation;
        } catch (LedgerException e) {
            if (e.code() == RefusalCode.CONFLICT) {
                return linked(clerk, link, subject).orElseThrow(() -> e);
            }
            throw e;
        }
    }

    private String pinnedSubject() {
        String subject = pinnedSubject;
        if (subject == null) {
            subject = ledger.call(new GetCaller()).subject();
            if (subject == null) {
                throw new IllegalArgumentException(
                        "Name the end user with the advisor parameter LedgerAdvisor.SUBJECT");
            }
            pinnedSubject = subject;
        }
        return subject;
    }
}
