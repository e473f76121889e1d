package io.memoryledger.core.conversation;

import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Role;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.StoredMessage;
import io.memoryledger.core.state.TenantState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A part of a message, with what the conversation has of it.
 *
 * @param repeats the stored message that it is, if it was sent before
 */
record IncomingPart(MessagePart part, Digest digest, Optional<StoredMessage> repeats) {
    /** The same words under other {@code spaces} are another message, which gets memories of its own. */
    static List<IncomingPart> all(
            CommandContext context, OpenConversation conversation, List<MessagePart> parts, List<String> spaces) {
        Digest scope = spaces.isEmpty()
                ? conversation.digest()
                : context.hasher().inConversation(conversation.digest(), List.of(spaces));
        TenantState state = context.state();
        List<IncomingPart> all = new ArrayList<>();
        List<Integer> places = new ArrayList<>();
        List<ResentHistory.Entry> entries = new ArrayList<>();
        for (MessagePart part : parts) {
            Digest digest = part.digestIn(scope, context.hasher());
            Optional<StoredMessage> equal =
                    StoredMessage.withDigest(state, digest).findFirst();
            boolean system = part.role() == Role.SYSTEM;
            // What is never stored has no place in the history, however often it is sent.
            if (!system && (equal.isPresent() || !isPoison(context, part))) {
                places.add(all.size());
                entries.add(new ResentHistory.Entry(
                        digest,
                        part.role() == Role.USER,
                        equal.filter(StoredMessage::erased).isPresent()));
            }
            all.add(new IncomingPart(part, digest, equal.filter(message -> system && !message.lost())));
        }
        // A message that comes alone is no history: whoever says erased words again means them.
        boolean saidAgain = parts.size() == 1 && entries.stream().anyMatch(ResentHistory.Entry::erased);
        if (!saidAgain && !isNewReply(conversation, parts)) {
            List<Optional<StoredMessage>> history = ResentHistory.match(state, conversation.lastMessage(), entries);
            for (int i = 0; i < history.size(); i++) {
                IncomingPart old = all.get(places.get(i));
                all.set(
                        places.get(i),
                        new IncomingPart(old.part, old.digest, history.get(i).filter(message -> !message.lost())));
            }
        }
        return all;
    }

    private static boolean isPoison(CommandContext context, MessagePart part) {
        Digest fingerprint = context.hasher().fingerprint(part.text());
        return fingerprint != null && context.state().isQuarantinedText(fingerprint);
    }

    /** A reply that comes alone, after more was seen, must not pass for an equal one with a cleaner lineage. */
    private static boolean isNewReply(OpenConversation conversation, List<MessagePart> parts) {
        return parts.stream().allMatch(part -> part.role() == Role.ASSISTANT)
                && conversation
                        .lastMessage()
                        .flatMap(last -> last.revision().authoredAt())
                        .filter(said -> conversation.storedSession().equals(Optional.of(said.session())))
                        .filter(said -> !conversation.newlySeen().isEmpty()
                                || said.later().anyMatch(step -> step.type() == RecordedStep.Type.SAW))
                        .isPresent();
    }
}
