package io.memoryledger.core.conversation;

import io.memoryledger.api.command.AddMessages.MessageStatus;
import io.memoryledger.api.command.AddMessages.Receipt;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects what became of each message of a call, from what became of its parts. */
final class Receipts {
    private final List<Receipt> byMessage = new ArrayList<>();

    Receipts(int messages) {
        for (int i = 0; i < messages; i++) {
            byMessage.add(new Receipt(new ArrayList<>(), MessageStatus.EMPTY));
        }
    }

    void note(int message, @Nullable String source, MessageStatus status) {
        Receipt receipt = byMessage.get(message);
        if (source != null) {
            receipt.sources().add(source);
        }
        if (status.compareTo(receipt.status()) > 0) {
            byMessage.set(message, new Receipt(receipt.sources(), status));
        }
    }

    List<Receipt> all() {
        return List.copyOf(byMessage);
    }

    /** Once the call's events are folded: an incident's watch may have caught a message as it was stored. */
    List<Receipt> allIn(TenantState state) {
        return byMessage.stream()
                .map(receipt -> receipt.sources().stream()
                                .anyMatch(
                                        id -> Lookup.source(state, id).newest().withheld())
                        ? new Receipt(receipt.sources(), MessageStatus.WITHHELD)
                        : receipt)
                .toList();
    }

    List<String> sources() {
        return byMessage.stream().flatMap(receipt -> receipt.sources().stream()).toList();
    }
}
