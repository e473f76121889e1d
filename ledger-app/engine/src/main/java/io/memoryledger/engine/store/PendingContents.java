package io.memoryledger.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.ContentStore;
import io.memoryledger.core.content.MissingContentException;
import io.memoryledger.core.state.Item;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The content that a transaction puts and erases. It is kept here until the end, to be written in one go. */
final class PendingContents implements ContentStore {
    private final ContentTable stored;
    private final Map<Long, Salted> added = new LinkedHashMap<>();
    private final Set<Long> erased = new HashSet<>();

    private static final class Salted {
        final byte[] salt;
        final String json;

        Salted(byte[] salt, String json) {
            this.salt = salt;
            this.json = json;
        }
    }

    PendingContents(ContentTable stored) {
        this.stored = stored;
    }

    @Override
    public void put(long sequence, byte[] salt, String json) {
        added.put(sequence, new Salted(salt, json));
    }

    @Override
    public void erase(List<Long> sequences) {
        sequences.stream().filter(sequence -> added.remove(sequence) == null).forEach(erased::add);
    }

    @Override
    public Map<Long, String> readAll(Collection<Long> sequences) {
        Map<Long, String> found = stored.readAll(sequences.stream()
                .filter(sequence -> !added.containsKey(sequence) && !erased.contains(sequence))
                .toList());
        for (Long sequence : sequences) {
            Salted content = added.get(sequence);
            if (content != null) {
                found.put(sequence, content.json);
            }
        }
        return found;
    }

    /** The tenant is locked and caught up, so no erasure can explain a missing text. */
    @Override
    public Map<Item, Content> of(Collection<? extends Item> items) {
        try {
            return ContentStore.super.of(items);
        } catch (MissingContentException missing) {
            stored.rows().noteMissing(missing.sequence());
            throw missing;
        }
    }

    @Override
    public <T> List<List<T>> inLots(List<T> all, ToLongFunction<T> sequence) {
        return stored.inLots(all, sequence);
    }

    @Nullable
    String added(long sequence) {
        Salted content = added.get(sequence);
        return content == null ? null : content.json;
    }

    /** The log had this size when the transaction locked it. */
    void write(long size) {
        stored.rows()
                .append(
                        size,
                        added.entrySet().stream()
                                .map(entry -> new ContentRow(
                                        entry.getKey(),
                                        entry.getValue().salt,
                                        entry.getValue().json.getBytes(UTF_8)))
                                .toList());
        stored.sql()
                .batchUpdate(
                        "DELETE FROM contents WHERE place = ?",
                        erased.stream()
                                .map(sequence -> new Object[] {stored.tenant().place(sequence)})
                                .toList());
    }
}
