package io.memoryledger.core.recall;

import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.Recall.Recalled;
import io.memoryledger.api.event.CaptureEvent.MemoriesRecalled;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.core.access.Suspensions;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.MemoryDate;
import io.memoryledger.core.content.MemoryLabels;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.decision.SearchRequest;
import io.memoryledger.core.session.Sessions;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.MemoryViews;
import java.util.List;
import java.util.Map;

/** Checks the index's candidates against the state, and records the recall before any text leaves. */
public final class Recalls {
    private Recalls() {}

    public static Acceptance<Recalled> recall(CommandContext context, Recall command) {
        SearchRequest request = requestOf(context.state(), context.key(), command);
        List<Memory> found = recheck(context, request);
        List<Memory> memories = TokenBudget.fitting(found, command.maxTokens());
        List<String> ids = memories.stream().map(Memory::id).toList();
        context.append(
                new Content.OfRecall(command), commitment -> new MemoriesRecalled(command.session(), ids, commitment));
        return Acceptance.of(new Recalled(
                memories, TokenBudget.block(memories, command.maxTokens()), found.size() - memories.size()));
    }

    /** What to ask the index, if this session may recall at all. */
    public static SearchRequest requestOf(TenantState state, Key key, Recall command) {
        String subject = Sessions.usable(state, key, command.session()).subject();
        Suspensions.refuseIfSuspended(state, Suspendable.RECALL, subject);
        return SearchRequest.of(subject, command);
    }

    /** The proposed memories that the subject may have now, however stale the index. */
    public static List<Memory> recheck(CommandContext context, SearchRequest request) {
        List<StoredMemory> admitted = context.searchResults().proposalsFor(request).stream()
                .distinct()
                .flatMap(id -> context.state().memory(id).stream())
                .filter(memory -> request.admits(memory, context.now()))
                .limit(request.limit())
                .toList();
        Map<Item, Content> contents = context.contents().of(admitted);
        return admitted.stream()
                .map(memory -> MemoryViews.shownTo(
                        request.subject(), memory, (Content.OfMemory) contents.get(memory), context.now()))
                .filter(memory -> request.spans(MemoryDate.of(memory.writtenAt(), memory.claimedAt())))
                .filter(memory ->
                        MemoryLabels.of(memory.tags(), memory.metadata()).containsAll(request.tags()))
                .toList();
    }
}
