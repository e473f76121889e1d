package io.memoryledger.core.content;

import io.memoryledger.api.Json;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;

/** One tenant's content, as JSON, by the sequence of the event that commits to it. */
public interface Contents {
    /**
     * Reads those that exist, each checked against its event's commitment.
     *
     * @throws io.memoryledger.api.LedgerException {@code unavailable}, if one does not match
     */
    Map<Long, String> readAll(Collection<Long> sequences);

    /** Splits what a search is about to read, in order, into lots that each fit a small heap. */
    default <T> List<List<T>> inLots(List<T> all, ToLongFunction<T> sequence) {
        return List.of(all);
    }

    /** Gives the JSON of each one that has content, in order, and holds only one lot at a time. */
    default <T> void forEach(List<T> all, ToLongFunction<T> sequence, BiConsumer<T, String> reader) {
        for (List<T> lot : inLots(all, sequence)) {
            Map<Long, String> stored =
                    readAll(lot.stream().map(sequence::applyAsLong).toList());
            lot.forEach(each -> Optional.ofNullable(stored.get(sequence.applyAsLong(each)))
                    .ifPresent(json -> reader.accept(each, json)));
        }
    }

    /** Empty once it is erased. */
    default <C extends Content> Optional<C> find(long sequence, Class<C> type) {
        return Optional.ofNullable(findAll(List.of(sequence), type).get(sequence));
    }

    /** Without those that are erased. */
    default <C extends Content> Map<Long, C> findAll(Collection<Long> sequences, Class<C> type) {
        Map<Long, C> found = new LinkedHashMap<>();
        readAll(List.copyOf(sequences))
                .forEach((sequence, json) -> found.put(sequence, Json.STRICT.readValue(json, type)));
        return found;
    }

    /** The content of each item that is not erased, in the order given. */
    default Map<Item, Content> of(Collection<? extends Item> items) {
        List<? extends Item> kept =
                items.stream().filter(item -> !item.erased()).toList();
        Map<Long, String> stored = readAll(kept.stream().map(Item::sequence).toList());
        Map<Item, Content> contents = new LinkedHashMap<>();
        for (Item item : kept) {
            String json = stored.get(item.sequence());
            if (json == null) {
                throw new MissingContentException(item.sequence());
            }
            Class<? extends Content> type =
                    item instanceof StoredMemory ? Content.OfMemory.class : Content.OfSource.class;
            contents.put(item, Json.STRICT.readValue(json, type));
        }
        return contents;
    }

    /** Empty once it is erased. */
    default Optional<Content.OfMemory> of(StoredMemory memory) {
        return Optional.ofNullable((Content.OfMemory) of(List.of(memory)).get(memory));
    }

    /** Empty once it is erased. */
    default Optional<Content.OfSource> of(SourceRevision revision) {
        return Optional.ofNullable((Content.OfSource) of(List.of(revision)).get(revision));
    }
}
