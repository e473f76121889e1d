package io.memoryledger.core.twins;

import io.memoryledger.api.Json;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Status;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.StoredMemory;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Twins have the same normalised text, whatever their kind or length. An erased memory has none. */
public record Twins(CommandContext context) {
    private static final int TEXTS_PER_READ = 500;

    /** The memory's twins that the subject could recall, or with no subject anyone, in any status and oldest first. */
    public List<StoredMemory> of(StoredMemory memory, @Nullable String subject) {
        return textOf(memory).stream()
                .flatMap(text -> context.state().twinIndex().withText(text, subject, this::read).stream())
                .filter(twin -> !twin.equals(memory))
                .toList();
    }

    public Optional<Digest> textOf(StoredMemory memory) {
        return context.state().twinIndex().textOf(memory, this::read);
    }

    /** Whether it is recalled now, or may be again once an incident lets go of it. */
    public boolean inUse(StoredMemory memory) {
        return memory.withheld() || memory.status(context.now()) == Status.ACTIVE;
    }

    /** Oldest first. */
    public static List<String> ids(Stream<StoredMemory> memories) {
        return memories.sorted(Comparator.comparingInt(StoredMemory::row))
                .map(StoredMemory::id)
                .toList();
    }

    /** A text that is lost cannot be recalled, so it need not stop the removal of others. */
    private void read(List<StoredMemory> memories, BiConsumer<StoredMemory, Digest> found) {
        for (int from = 0; from < memories.size(); from += TEXTS_PER_READ) {
            List<StoredMemory> some = memories.subList(from, Math.min(memories.size(), from + TEXTS_PER_READ));
            Map<Long, String> stored =
                    context.contents().readAll(some.stream().map(Item::sequence).toList());
            for (StoredMemory memory : some) {
                String json = stored.get(memory.sequence());
                if (json != null) {
                    String text =
                            Json.STRICT.readValue(json, Content.OfMemory.class).text();
                    found.accept(memory, context.hasher().ofText(text));
                }
            }
        }
    }
}
