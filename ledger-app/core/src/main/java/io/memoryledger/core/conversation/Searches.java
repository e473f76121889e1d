package io.memoryledger.core.conversation;

import io.memoryledger.api.Limit;
import io.memoryledger.api.command.ReadMemories;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.command.Search.Found;
import io.memoryledger.api.event.CaptureEvent.MemoriesRecalled;
import io.memoryledger.api.model.Memories;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.access.Suspensions;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.MemoryLabels;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.decision.SearchRequest;
import io.memoryledger.core.input.Limits;
import io.memoryledger.core.recall.Recalls;
import io.memoryledger.core.recall.TokenBudget;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.core.view.MemoryViews;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A recall for a conversation. An incident does not stop it: the memories that it returns are clean. */
public final class Searches {
    private Searches() {}

    /** What to ask the index, if this subject's memories may be searched at all. */
    public static SearchRequest requestOf(TenantState state, Key key, Search command, Limits limits) {
        String subject = Access.requiredSubjectOf(key, command.subject());
        List<String> labels = MemoryLabels.of(command.tags(), command.metadata());
        limits.check(Limit.LIST, labels.size(), "the number of tags and metadata");
        Suspensions.refuseIfSuspended(state, Suspendable.RECALL, subject);
        return new SearchRequest(
                subject,
                command.query(),
                command.limitOrDefault(),
                List.of(),
                labels,
                command.writtenAfter(),
                command.writtenBefore(),
                true,
                Set.copyOf(command.among()));
    }

    public static Acceptance<Found> search(CommandContext context, Search command) {
        TenantState state = context.state();
        SearchRequest request = requestOf(state, context.key(), command, context.limits());
        String subject = request.subject();
        List<Memory> found = Recalls.recheck(context, request);
        List<Memory> memories = TokenBudget.fitting(found, command.maxTokens());
        OpenConversation conversation = OpenConversation.enter(context, subject, command.conversation());
        record(context, conversation, command, memories);
        String block = TokenBudget.block(memories, command.maxTokens());
        return Acceptance.of(new Found(
                memories,
                block,
                found.size() - memories.size(),
                state.withheldMemoriesOf(subject),
                conversation.compromised()));
    }

    public static Acceptance<Memories> read(CommandContext context, ReadMemories command) {
        String subject = Access.requiredSubjectOf(context.key(), command.subject());
        Suspensions.refuseIfSuspended(context.state(), Suspendable.RECALL, subject);
        List<StoredMemory> readable = command.memories().stream()
                .distinct()
                .flatMap(id -> context.state().memory(id).stream())
                .filter(memory -> memory.visibleTo(subject) && memory.readable(context.now()))
                .toList();
        Map<Item, Content> contents = context.contents().of(readable);
        List<Memory> memories = readable.stream()
                .map(memory ->
                        MemoryViews.shownTo(subject, memory, (Content.OfMemory) contents.get(memory), context.now()))
                .toList();
        record(
                context,
                OpenConversation.enter(context, command),
                Search.of(subject, command.conversation(), null),
                memories);
        return Acceptance.of(new Memories(memories));
    }

    private static void record(
            CommandContext context, OpenConversation conversation, Search asked, List<Memory> memories) {
        List<String> ids = memories.stream().map(Memory::id).toList();
        String session = conversation.session();
        context.append(
                new Content.OfRecall(new Recall(
                        session,
                        asked.query(),
                        asked.limit(),
                        List.of(),
                        asked.tags(),
                        asked.writtenAfter(),
                        asked.writtenBefore())),
                commitment -> new MemoriesRecalled(session, ids, commitment));
        showToStanding(
                context,
                conversation.subject(),
                asked.conversation(),
                ids.stream().map(id -> Lookup.memory(context.state(), id)).toList());
    }

    /** The standing conversation has seen what any named one recalled. */
    static void showToStanding(
            CommandContext context, String subject, @Nullable String name, List<StoredMemory> recalled) {
        if (name != null && !recalled.isEmpty()) {
            OpenConversation.enter(context, subject, null).see(recalled);
        }
    }
}
