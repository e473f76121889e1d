package io.memoryledger.core.conversation;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AddMessages.MessageStatus;
import io.memoryledger.api.command.AddReply;
import io.memoryledger.api.command.AddReply.AddedReply;
import io.memoryledger.api.event.ConversationEvent.ToolCall;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.IncidentEvent.ItemsSuspected;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Role;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.SeenItems;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.view.Lookup;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stores a model's reply as produced by its context. If that is compromised by now, the reply is born suspect. */
public final class ContextReplies {
    private final CommandContext context;
    private final ContextWriter writer;
    private final ContextDigests digests;
    private final Receipts receipt = new Receipts(1);
    private final Map<String, ItemRefs> bornSuspect = new LinkedHashMap<>();
    private @Nullable String previous;

    private ContextReplies(CommandContext context, AddReply command) {
        this.context = context;
        writer = new ContextWriter(context, command, command.capture(), List.of());
        digests = new ContextDigests(context.hasher(), writer.conversation().subject());
    }

    public static Acceptance<AddedReply> add(CommandContext context, AddReply command) {
        String subject = Access.requiredSubjectOf(context.key(), command.subject());
        List<MessagePart> parts = CallMessages.read(context, subject, List.of(command.message()), true)
                .parts();
        if (parts.stream().anyMatch(part -> part.role() != Role.ASSISTANT)) {
            throw RefusalCode.INVALID_REQUEST.because("message must have only an assistant's text and tool calls");
        }
        return new ContextReplies(context, command).take(command, parts);
    }

    private Acceptance<AddedReply> take(AddReply command, List<MessagePart> parts) {
        Session session = contextOf(command.session());
        List<Session> attempts = Stream.concat(command.begunIn().stream().map(this::contextOf), Stream.of(session))
                .distinct()
                .toList();
        Iterator<String> actions = allowedActions(command, parts).iterator();
        previous = session.lastOfContext().map(last -> last.revision().id()).orElse(null);
        for (MessagePart part : parts) {
            if (part.form() == MessagePart.Form.TOOL_CALL) {
                store(part, List.of(session), digests.callOf(part, actions.hasNext() ? actions.next() : null));
            } else {
                store(part, attempts, null);
            }
        }
        bornSuspect.forEach((incident, items) -> context.append(new ItemsSuspected(incident, items)));
        writer.finish(List.of());
        return new Acceptance<>(
                () -> new AddedReply(receipt.allIn(context.state()).get(0), session.compromised()), false);
    }

    /** A part has one producer, which is the first of its authors. That one takes on what the others have seen. */
    private void store(MessagePart part, List<Session> authors, @Nullable ToolCall call) {
        String producer = authors.get(0).id();
        writer.see(
                producer,
                authors.stream()
                        .skip(1)
                        .flatMap(other -> SeenItems.of(other).sightings().stream())
                        .map(RecordedStep::item)
                        .toList());
        Digest fingerprint = context.hasher().fingerprint(part.text());
        if (fingerprint != null && context.state().isQuarantinedText(fingerprint)) {
            receipt.note(0, null, MessageStatus.WITHHELD);
            return;
        }
        String source = writer.store(
                producer, new MessageSource(part, part.channel(), digests.of(part), fingerprint, call), previous);
        previous = source;
        List<IncidentState> incidents = authors.stream()
                .flatMap(author -> author.compromisedBy().stream())
                .distinct()
                .toList();
        receipt.note(0, source, incidents.isEmpty() ? MessageStatus.ADDED : MessageStatus.WITHHELD);
        if (incidents.isEmpty()) {
            writer.remember(part, source);
        }
        incidents.forEach(incident -> bornSuspect
                .computeIfAbsent(incident.id(), first -> new ItemRefs(List.of(), new ArrayList<>()))
                .sources()
                .add(new Revision(source, 1)));
    }

    private List<String> allowedActions(AddReply command, List<MessagePart> parts) {
        List<String> ids = command.actions();
        long calls = parts.stream()
                .filter(part -> part.form() == MessagePart.Form.TOOL_CALL)
                .count();
        if (!ids.isEmpty() && ids.size() != calls) {
            throw RefusalCode.INVALID_REQUEST.because("actions must be empty, or have one for each tool call");
        }
        for (String id : ids) {
            Action action = context.state()
                    .action(id)
                    .filter(known ->
                            known.session().isContextOf(writer.conversation().digest()))
                    .orElseThrow(() -> Lookup.missing("action", id));
            if (!action.everAllowed()) {
                throw RefusalCode.CONFLICT.because("actions: '" + id + "' was never allowed");
            }
        }
        return ids;
    }

    private Session contextOf(String id) {
        return context.state()
                .session(id)
                .filter(session -> session.isContextOf(writer.conversation().digest()))
                .orElseThrow(() -> Lookup.missing("session", id));
    }
}
