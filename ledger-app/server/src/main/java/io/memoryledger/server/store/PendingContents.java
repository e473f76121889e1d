package io.memoryledger.server.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.core.content.ContentStore;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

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

    void write() {
        TenantRow tenant = stored.tenant();
        if (!added.isEmpty()) {
            stored.sql()
                    .batchUpdate(
                            "INSERT INTO contents (place, salt, body) VALUES (?, ?, ?)",
                            added.entrySet(),
                            added.size(),
                            (statement, entry) -> {
                                statement.setLong(1, tenant.place(entry.getKey()));
                                statement.setBytes(2, entry.getValue().salt);
                                statement.setBytes(3, entry.getValue().json.getBytes(UTF_8));
                            });
        }
        if (!erased.isEmpty()) {
            stored.sql()
                    .batchUpdate(
                            "DELETE FROM contents WHERE place = ?",
                            erased,
                            erased.size(),
                            (statement, sequence) -> statement.setLong(1, tenant.place(sequence)));
        }
    }
}
