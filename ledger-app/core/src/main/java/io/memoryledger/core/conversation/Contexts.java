package io.memoryledger.core.conversation;

import io.memoryledger.api.command.AddMessages.MessageStatus;
import io.memoryledger.api.command.OpenContext;
import io.memoryledger.api.command.OpenContext.OpenedContext;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.event.CaptureEvent.MemoriesRecalled;
import io.memoryledger.api.event.CaptureEvent.Purpose;
import io.memoryledger.api.event.CaptureEvent.SessionOpened;
import io.memoryledger.api.event.ConversationEvent.ContextPlaced;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Role;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.decision.SearchRequest;
import io.memoryledger.core.input.Limits;
import io.memoryledger.core.recall.PromptBlock;
import io.memoryledger.core.recall.Recalls;
import io.memoryledger.core.recall.TokenBudget;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.StoredMessage;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes in all that a model is about to be given. A context goes on in the session of its last message while that is
 * clean and has not gone another way. Otherwise it gets a new one, which has seen only what the context has.
 */
public final class Contexts {
    private final CommandContext context;
    private final TenantState state;
    private final ContextWriter writer;
    private final List<IncomingPart> parts;
    private final ContextScreening screening;
    private final Receipts receipts;
    private final List<String> records;

    private Contexts(CommandContext context, OpenContext command) {
        this.context = context;
        state = context.state();
        String subject = Access.requiredSubjectOf(context.key(), command.subject());
        CallMessages call = CallMessages.read(context, subject, command.messages(), true);
        List<String> named = command.records().stream().distinct().toList();
        writer = new ContextWriter(context, command, command.capture(), named);
        records = named.isEmpty()
                ? writer.conversation().storedSession().map(Session::records).orElse(named)
                : named;
        parts = ContextHistory.match(state, call.parts(), new ContextDigests(context.hasher(), subject));
        writer.capture().leaveOutForgotten(parts);
        screening = new ContextScreening(context, writer.capture(), call, parts);
        receipts = new Receipts(command.messages().size());
    }

    public static Acceptance<OpenedContext> open(CommandContext context, OpenContext command) {
        return Acceptance.of(new Contexts(context, command).take(command));
    }

    /** What to ask the index. While a subject's recall is suspended, their contexts go on without memories. */
    public static Optional<SearchRequest> requestOf(TenantState state, Key key, OpenContext command, Limits limits) {
        String subject = Access.requiredSubjectOf(key, command.subject());
        return command.query() == null || state.suspended(Suspendable.RECALL).containsKey(subject)
                ? Optional.empty()
                : Optional.of(Searches.requestOf(
                        state,
                        key,
                        new Search(
                                subject,
                                null,
                                command.query(),
                                command.limit(),
                                null,
                                List.of(),
                                Map.of(),
                                null,
                                null,
                                List.of()),
                        limits));
    }

    private OpenedContext take(OpenContext command) {
        OpenConversation conversation = writer.conversation();
        Optional<Session> continued = continued();
        String session = continued.map(Session::id).orElseGet(() -> context.newId("ses"));
        if (continued.isEmpty()) {
            context.append(new SessionOpened(session, conversation.subject(), Purpose.CONTEXT, records, List.of()));
        }
        writer.see(session, screening.passed());
        takeMessages(session, continued);
        IntStream.range(0, command.messages().size())
                .filter(screening::withholds)
                .forEach(message -> receipts.note(message, null, MessageStatus.WITHHELD));
        ToolOutcomes.report(context, parts);
        List<Memory> memories = requestOf(state, context.key(), command, context.limits())
                .map(request -> recall(session, request, command))
                .orElse(List.of());
        List<StoredMemory> recalled = memories.stream()
                .map(memory -> Lookup.memory(state, memory.id()))
                .toList();
        writer.finish(recalled);
        Searches.showToStanding(context, conversation.subject(), command.conversation(), recalled);
        return new OpenedContext(
                session,
                receipts.all(),
                screening.withCleanCalls(),
                memories,
                memories.isEmpty() ? "" : PromptBlock.of(memories),
                state.withheldMemoriesOf(conversation.subject()));
    }

    private Optional<Session> continued() {
        return parts.stream()
                .filter(incoming -> incoming.part().role() != Role.SYSTEM)
                .flatMap(incoming -> incoming.repeats().stream())
                .reduce((earlier, later) -> later)
                .flatMap(StoredMessage::contextEndingHere)
                .filter(session -> session.isContextOf(writer.conversation().digest()) && !session.compromised())
                .filter(session -> session.records().equals(records));
    }

    private void takeMessages(String session, Optional<Session> continued) {
        boolean alone = parts.stream()
                        .filter(incoming -> incoming.part().role() != Role.SYSTEM)
                        .count()
                == 1;
        String previous = null;
        String foldedLast = continued
                .flatMap(Session::lastOfContext)
                .map(last -> last.revision().id())
                .orElse(null);
        for (IncomingPart incoming : parts) {
            MessagePart part = incoming.part();
            boolean known = incoming.repeats().isPresent();
            if (known || !screening.withholds(part.index())) {
                String source =
                        known ? repeat(part, incoming.repeats().get(), alone) : store(session, incoming, previous);
                if (part.role() != Role.SYSTEM) {
                    previous = source;
                    foldedLast = known ? foldedLast : source;
                }
            }
        }
        if (continued.isEmpty() || !Objects.equals(previous, foldedLast)) {
            context.append(new ContextPlaced(session, writer.conversation().digest(), previous));
        }
    }

    /** A message that comes alone is a statement and no history, so it gets the memories that it lacks. */
    private String repeat(MessagePart part, StoredMessage known, boolean alone) {
        String source = known.revision().id();
        boolean erased = known.erased();
        receipts.note(part.index(), source, erased ? MessageStatus.ERASED : MessageStatus.KNOWN);
        if (alone && !erased && !screening.withholds(part.index())) {
            writer.remember(part, source);
        }
        return source;
    }

    private String store(String session, IncomingPart incoming, @Nullable String previous) {
        MessagePart part = incoming.part();
        Digest fingerprint = context.hasher().fingerprint(part.text());
        String source = writer.store(
                session,
                new MessageSource(part, ContextScreening.channelOf(part), incoming.digest(), fingerprint, null),
                previous);
        receipts.note(part.index(), source, MessageStatus.ADDED);
        writer.remember(part, source);
        return source;
    }

    /** The query is usually a message's text, and a stored copy would outlive that message's erasure. */
    private List<Memory> recall(String session, SearchRequest request, OpenContext command) {
        List<Memory> found = Recalls.recheck(context, request);
        List<Memory> memories = TokenBudget.fitting(found, command.maxTokens());
        if (!memories.isEmpty()) {
            context.append(
                    new Content.OfRecall(new Recall(session, null, command.limit(), List.of(), List.of(), null, null)),
                    commitment -> new MemoriesRecalled(
                            session, memories.stream().map(Memory::id).toList(), commitment));
        }
        return memories;
    }
}
