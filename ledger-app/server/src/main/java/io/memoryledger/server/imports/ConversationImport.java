package io.memoryledger.server.imports;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.ContinueConversation;
import io.memoryledger.api.model.Message;
import io.memoryledger.api.query.GetCaller;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/** Sends a file's conversations through {@code add}, and counts their messages. */
final class ConversationImport {
    private final Ledger ledger;
    private final String subject;
    private final Message opening;
    private final NavigableSet<Instant> written = new TreeSet<>();
    private FileImport.Totals totals = new FileImport.Totals(0, 0, 0);
    private long memories;

    ConversationImport(Ledger ledger, String subject, ImportFormat format) {
        this.ledger = ledger;
        this.subject = subject;
        // A message that comes alone counts as said again, and would bring back a memory that was removed.
        opening = Message.system("Imported from " + format.description() + ".");
    }

    void send(ImportedConversation conversation) {
        try {
            for (int part = 0; part < conversation.parts().size(); part++) {
                String name = conversation.nameOf(part);
                if (part > 0) {
                    ledger.call(new ContinueConversation(subject, name, conversation.nameOf(part - 1)));
                }
                List<Message> messages = new ArrayList<>(List.of(opening));
                messages.addAll(conversation.parts().get(part));
                count(ledger.call(AddMessages.of(subject, name, messages)));
            }
        } catch (LedgerException e) {
            throw new LedgerException(
                    e.code(),
                    "%s (the conversation %s, at line %d). %d messages are stored; import the file again to go on"
                            .formatted(e.detail(), conversation.nameOf(0), conversation.line(), totals.imported()),
                    e);
        }
    }

    FileImport.Totals totals() {
        return totals;
    }

    long memories() {
        return memories;
    }

    /** The options of {@code incident open} that take back the memories that were made. */
    Optional<String> selector() {
        return written.isEmpty()
                ? Optional.empty()
                : Optional.of("--writer %s --from %s --to %s"
                        .formatted(
                                ledger.call(new GetCaller()).key(),
                                written.first(),
                                written.last().plusMillis(1)));
    }

    private void count(AddMessages.Added added) {
        for (AddMessages.Receipt receipt :
                added.messages().subList(1, added.messages().size())) {
            totals = totals.plus(
                    switch (receipt.status()) {
                        case ADDED -> new FileImport.Totals(1, 0, 0);
                        case KNOWN -> new FileImport.Totals(0, 1, 0);
                        case EMPTY, ERASED, WITHHELD -> new FileImport.Totals(0, 0, 1);
                    });
        }
        memories += added.memories().size();
        added.memories().forEach(memory -> written.add(memory.writtenAt()));
    }
}
