package io.memoryledger.core.view;

import io.memoryledger.api.model.Memory;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Source;
import io.memoryledger.core.state.StoredMemory;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Puts a memory's state and content together. */
public final class MemoryViews {
    private MemoryViews() {}

    /** Everything, for auditors and reviewers. The content is null once it is erased. */
    public static Memory whole(StoredMemory memory, Content.@Nullable OfMemory content, Instant now) {
        return view(memory, content, now, true, true, source -> true);
    }

    public static List<Memory> whole(List<StoredMemory> memories, LedgerView view) {
        Map<Item, Content> contents = view.contents().of(memories);
        return memories.stream()
                .map(memory -> whole(memory, (Content.OfMemory) contents.get(memory), view.now()))
                .toList();
    }

    /** What a subject's session may know of it. */
    public static Memory shownTo(String subject, StoredMemory memory, Content.@Nullable OfMemory content, Instant now) {
        boolean own = memory.subject().equals(subject);
        return view(
                memory,
                content,
                now,
                own,
                own && !memory.session().inConversation(),
                source -> source.visibleTo(subject));
    }

    private static Memory view(
            StoredMemory memory,
            Content.@Nullable OfMemory content,
            Instant now,
            boolean own,
            boolean showsSession,
            Predicate<Source> visible) {
        Optional<Content.OfMemory> kept = Optional.ofNullable(content);
        return new Memory(
                memory.id(),
                memory.kind(),
                kept.map(Content.OfMemory::text).orElse(null),
                memory.factKey(),
                kept.map(Content.OfMemory::value).orElse(null),
                memory.status(now),
                memory.trust(),
                memory.scope(),
                own ? memory.subject() : null,
                memory.origins().stream().filter(visible).map(Source::id).toList(),
                own ? memory.parents().stream().map(StoredMemory::id).toList() : null,
                own ? memory.supersedes().map(StoredMemory::id).orElse(null) : null,
                showsSession ? memory.session().id() : null,
                memory.writer(),
                memory.at(),
                memory.expiresAt(),
                kept.map(Content.OfMemory::tags).orElse(List.of()),
                memory.transform(),
                own ? kept.map(Content.OfMemory::claimedOrigin).orElse(null) : null,
                kept.map(Content.OfMemory::claimedAt).orElse(null),
                own ? kept.map(Content.OfMemory::metadata).orElse(null) : null,
                own ? kept.map(Content.OfMemory::conversation).orElse(null) : null,
                own ? kept.map(Content.OfMemory::passage).orElse(null) : null,
                null,
                memory.state().trust().trustedOrigin(memory));
    }
}
