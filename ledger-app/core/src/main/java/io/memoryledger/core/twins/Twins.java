package io.memoryledger.core.twins;

import io.memoryledger.api.Json;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Status;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.content.MemoryLabels;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.LedgerView;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Twins have the same normalised text and the same spaces, whatever their kind or length. An erased memory has none. */
public record Twins(LedgerView view, Hasher hasher) {
    private static final int TEXTS_PER_READ = 500;

    public Twins(CommandContext context) {
        this(context.view(), context.hasher());
    }

    /** The memory's twins that the subject could recall, or with no subject anyone, in any status and oldest first. */
    public List<StoredMemory> of(StoredMemory memory, @Nullable String subject) {
        return textOf(memory).stream()
                .flatMap(text ->
                        view
                                .state()
                                .twinIndex()
                                .inSpacesOf(memory, text, subject, this::read, this::readSpaces)
                                .stream())
                .filter(twin -> !twin.equals(memory))
                .toList();
    }

    /** The memories with this text that the subject could recall, in any status. */
    public List<StoredMemory> withText(Digest text, String subject) {
        return view.state().twinIndex().withText(text, subject, this::read);
    }

    public Optional<Digest> textOf(StoredMemory memory) {
        return view.state().twinIndex().textOf(memory, this::read);
    }

    /** Saves {@link #textOf} a read for each of these. */
    public void readTogether(List<StoredMemory> memories) {
        view.state().twinIndex().read(memories.stream().mapToInt(StoredMemory::row), this::read);
    }

    /** Whether it is recalled now, or may be again once an incident lets go of it. */
    public boolean inUse(StoredMemory memory) {
        return memory.withheld() || memory.status(view.now()) == Status.ACTIVE;
    }

    /** Oldest first. */
    public static List<String> ids(Stream<StoredMemory> memories) {
        return memories.sorted(Comparator.comparingInt(StoredMemory::row))
                .map(StoredMemory::id)
                .toList();
    }

    private void read(List<StoredMemory> memories, BiConsumer<StoredMemory, Digest> found) {
        readContent(memories, (memory, content) -> found.accept(memory, hasher.ofText(content.text())));
    }

    private void readSpaces(List<StoredMemory> memories, BiConsumer<StoredMemory, Digest> found) {
        readContent(
                memories,
                (memory, content) -> found.accept(
                        memory, hasher.ofValue(Json.STRICT.valueToTree(MemoryLabels.spaces(content.tags())))));
    }

    /** A text that is lost cannot be recalled, so it need not stop the removal of others. */
    private void readContent(List<StoredMemory> memories, BiConsumer<StoredMemory, Content.OfMemory> found) {
        for (int from = 0; from < memories.size(); from += TEXTS_PER_READ) {
            List<StoredMemory> some = memories.subList(from, Math.min(memories.size(), from + TEXTS_PER_READ));
            Map<Long, String> stored =
                    view.contents().readAll(some.stream().map(Item::sequence).toList());
            for (StoredMemory memory : some) {
                String json = stored.get(memory.sequence());
                if (json != null) {
                    found.accept(memory, Json.STRICT.readValue(json, Content.OfMemory.class));
                }
            }
        }
    }
}
