package io.memoryledger.core.conversation;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.AddMessages.Added;
import io.memoryledger.api.command.AddMessages.MessageStatus;
import io.memoryledger.api.event.ConversationEvent.ToolCall;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.IncidentEvent.ItemsSuspected;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Role;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.access.Suspensions;
import io.memoryledger.core.capture.Quote;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.MemoryLabels;
import io.memoryledger.core.conversation.MessagePart.Form;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.StoredMessage;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.core.view.MemoryViews;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds one call's messages to a conversation, in order. Each new one becomes a source, and may be captured. */
public final class Additions {
    private final CommandContext context;
    private final TenantState state;
    private final OpenConversation conversation;
    private final MessageCapture capture;
    private final Receipts receipts;

    private final Map<String, Content.OfMemory> made = new LinkedHashMap<>();
    private final Map<String, ItemRefs> bornSuspect = new LinkedHashMap<>();

    /** Stored items that the messages so far have put into the model's context again. */
    private final List<Item> repeated = new ArrayList<>();

    private @Nullable String previous;

    private Additions(CommandContext context, OpenConversation conversation, AddMessages command) {
        this.context = context;
        this.state = context.state();
        this.conversation = conversation;
        capture = new MessageCapture(context, conversation, command);
        receipts = new Receipts(command.messages().size());
        previous = conversation.lastMessage().map(last -> last.revision().id()).orElse(null);
    }

    public static Acceptance<Added> add(CommandContext context, AddMessages command) {
        String subject = Access.requiredSubjectOf(context.key(), command.subject());
        CallMessages call = CallMessages.read(context, subject, command.messages(), false);
        Suspensions.refuseSuspendedWriter(context);
        OpenConversation conversation = OpenConversation.enter(context, subject, command.conversation());
        Additions additions = new Additions(context, conversation, command);
        call.echoed().forEach(additions::echo);
        additions.seeRepeated();
        List<IncomingPart> parts =
                IncomingPart.all(context, conversation, call.parts(), MemoryLabels.spaces(command.tags()));
        additions.capture.leaveOutForgotten(parts);
        for (IncomingPart incoming : parts) {
            incoming.repeats()
                    .ifPresentOrElse(
                            known -> additions.repeat(
                                    incoming.part(), known, call.parts().size() == 1),
                            () -> additions.take(incoming.part(), incoming.digest()));
        }
        return additions.finish();
    }

    private void echo(int message, List<StoredMemory> memories) {
        repeated.addAll(memories);
        if (memories.stream().anyMatch(Item::withheld)) {
            receipts.note(message, null, MessageStatus.WITHHELD);
        }
    }

    /** A message that comes alone is a statement and no history, so it gets the memories that it lacks. */
    private void repeat(MessagePart part, StoredMessage known, boolean alone) {
        SourceRevision source = known.revision();
        repeated.add(source);
        if (source.withheld() || known.erased()) {
            place(part, source.id(), source.withheld() ? MessageStatus.WITHHELD : MessageStatus.ERASED);
            return;
        }
        place(part, source.id(), MessageStatus.KNOWN);
        capture.noteKnown(source.id());
        if (capture.asked() && (alone || !known.captured())) {
            seeRepeated();
            made.putAll(capture.write(withToolName(part), source.id(), capture.quotesOf(part)));
        }
    }

    private void take(MessagePart part, Digest digest) {
        seeRepeated();
        Digest fingerprint = context.hasher().fingerprint(part.text());
        if (QuarantinedCopies.see(context, conversation, fingerprint)) {
            receipts.note(part.index(), null, MessageStatus.WITHHELD);
            return;
        }
        MessagePart named = withToolName(part);
        // A quote may show that the conversation has poison, which must be known before a reply is stored.
        List<Quote> quotes = capture.quotesOf(named);
        String source = store(named, digest, fingerprint);
        Map<String, Content.OfMemory> memories = capture.write(named, source, quotes);
        boolean suspect = part.role() == Role.ASSISTANT && conversation.compromised();
        place(part, source, suspect ? MessageStatus.WITHHELD : MessageStatus.ADDED);
        if (!suspect) {
            made.putAll(memories);
            return;
        }
        for (IncidentState incident : conversation.incidents()) {
            ItemRefs held = bornSuspect.computeIfAbsent(
                    incident.id(), first -> new ItemRefs(new ArrayList<>(), new ArrayList<>()));
            held.sources().add(new Revision(source, 1));
            held.memories().addAll(memories.keySet());
        }
    }

    private void seeRepeated() {
        conversation.see(repeated);
        repeated.clear();
    }

    private String store(MessagePart part, Digest digest, @Nullable Digest fingerprint) {
        ToolCall call = part.form() == Form.TOOL_CALL && part.callId() != null
                ? new ToolCall(callDigest(part.callId()), requireNonNull(part.name()), null)
                : null;
        return new MessageSource(part, part.channel(), digest, fingerprint, call)
                .store(context, conversation.subject(), conversation.session(), previous, capture);
    }

    private void place(MessagePart part, String source, MessageStatus status) {
        receipts.note(part.index(), source, status);
        if (part.role() != Role.SYSTEM) {
            previous = source;
        }
    }

    /** The call that a result answers may have come in an earlier {@code add}. */
    private MessagePart withToolName(MessagePart part) {
        return part.name() != null || part.callId() == null
                ? part
                : part.named(
                        StoredMessage.toolOf(state, callDigest(part.callId())).orElse(null));
    }

    private Digest callDigest(String callId) {
        return context.hasher().inConversation(conversation.digest(), List.of(callId));
    }

    private Acceptance<Added> finish() {
        seeRepeated();
        bornSuspect.forEach((incident, items) -> context.append(new ItemsSuspected(incident, items)));
        return new Acceptance<>(
                () -> new Added(
                        receipts.sources(),
                        made.entrySet().stream()
                                .filter(memory ->
                                        !Lookup.memory(state, memory.getKey()).withheld())
                                .map(memory -> MemoryViews.shownTo(
                                        conversation.subject(),
                                        Lookup.memory(state, memory.getKey()),
                                        memory.getValue(),
                                        context.now()))
                                .toList(),
                        capture.pending(),
                        receipts.allIn(state),
                        Lookup.session(state, conversation.session()).compromised()),
                false);
    }
}
