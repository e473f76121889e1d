package io.memoryledger.core.conversation;

import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Role;
import io.memoryledger.core.state.StoredMessage;
import io.memoryledger.core.state.TenantState;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A host may send a history under another name, as after a fork, or to a context when it was first added. Its messages
 * are new there, and capturing them would bring back what the subject has had removed since.
 */
record ForgottenHistory(TenantState state, Function<MessagePart, Digest> words) {
    /** The indexes of the messages to leave out. One exchange is no history: whoever says it again means it. */
    Set<Integer> messagesIn(List<IncomingPart> call) {
        List<IncomingPart> parts = call.stream()
                .filter(incoming -> incoming.part().role() != Role.SYSTEM)
                .toList();
        List<Integer> byUser = parts.stream()
                .map(IncomingPart::part)
                .filter(part -> part.role() == Role.USER)
                .map(MessagePart::index)
                .distinct()
                .toList();
        if (byUser.size() < 2) {
            return Set.of();
        }
        int lastExchange = byUser.get(byUser.size() - 1);
        Set<Integer> found = new HashSet<>();
        Optional<Digest> newBefore = Optional.empty();
        for (IncomingPart incoming : parts) {
            if (StoredMessage.withDigest(state, incoming.digest()).anyMatch(StoredMessage::captured)) {
                newBefore = Optional.empty();
                continue;
            }
            int index = incoming.part().index();
            Digest own = words.apply(incoming.part());
            Optional<StoredMessage> original = forgottenOriginal(own);
            // The last exchange may be what the user says now, unless it came with what stood before it then.
            if (original.isPresent() && (index < lastExchange || follows(original.get(), newBefore))) {
                found.add(index);
            }
            newBefore = Optional.of(own);
        }
        return found;
    }

    /** The newest that left something to forget decides, as the user may have said it again since a removal. */
    private Optional<StoredMessage> forgottenOriginal(Digest text) {
        return StoredMessage.withWords(state, text)
                .filter(message ->
                        message.erased() || message.memories().findAny().isPresent())
                .findFirst()
                .filter(StoredMessage::forgotten);
    }

    private static boolean follows(StoredMessage message, Optional<Digest> text) {
        return text.isPresent()
                && message.previous()
                        .filter(before -> before.hasWords(text.get()))
                        .isPresent();
    }
}
