package io.memoryledger.core.conversation;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.ContinueConversation;
import io.memoryledger.api.event.ConversationEvent.ConversationContinued;
import io.memoryledger.api.model.Id;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.SeenItems;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.StoredConversation;

/** Hands one conversation's lineage to another, with the refs of its tool calls. */
public final class Continuations {
    private Continuations() {}

    public static Acceptance<Id> continueFrom(CommandContext context, ContinueConversation command) {
        String subject = Access.requiredSubjectOf(context.key(), command.subject());
        Session earlier = StoredConversation.find(
                        context.state(), context.hasher().ofConversation(subject, command.from()))
                .orElseThrow(() -> RefusalCode.NOT_FOUND.because("from: the subject has no such conversation"))
                .session();
        OpenConversation conversation = OpenConversation.enter(context, subject, command.conversation());
        conversation.see(SeenItems.of(earlier).sightings().stream()
                .map(RecordedStep::item)
                .toList());
        if (conversation
                .storedSession()
                .filter(own -> own.equals(earlier) || own.continued().contains(earlier))
                .isEmpty()) {
            context.append(new ConversationContinued(conversation.session(), earlier.id()));
        }
        return Acceptance.of(new Id(conversation.session()));
    }
}
