package io.memoryledger.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import io.memoryledger.api.proof.Commitments;
import io.memoryledger.core.content.Contents;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;

/** Reads one tenant's content, each piece checked against the commitment in its event. */
public record ContentTable(JdbcTemplate sql, TenantRow tenant, ContentRows rows) implements Contents {
    private static final int PER_QUERY = 1_000;
    private static final int LOT_BYTES = 2 << 20;
    private static final ObjectReader COMMITMENT = Json.STRICT
            .readerFor(String.class)
            .at("/data/commitment")
            .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    @Override
    public Map<Long, String> readAll(Collection<Long> sequences) {
        Map<Long, String> found = new HashMap<>();
        for (Long[] some : placesOf(sequences)) {
            Map<Long, byte[]> leaves = new HashMap<>();
            List<ContentRow> stored = sql.query(
                    "SELECT c.place, c.salt, c.body, (SELECT e.leaf FROM events e WHERE e.place = c.place) FROM contents c WHERE c.place = ANY (?)",
                    statement -> statement.setObject(1, some),
                    (row, index) -> {
                        long sequence = row.getLong(1) - tenant.place(0);
                        leaves.put(sequence, row.getBytes(4));
                        return new ContentRow(sequence, row.getBytes(2), row.getBytes(3));
                    });
            for (ContentRow row : stored) {
                rows.open(row)
                        .ifPresent(clear -> found.put(row.sequence(), checked(clear, leaves.get(row.sequence()))));
            }
        }
        return found;
    }

    @Override
    public <T> List<List<T>> inLots(List<T> all, ToLongFunction<T> sequence) {
        Map<Long, Long> sizes = sizesOf(all.stream().map(sequence::applyAsLong).toList());
        List<List<T>> lots = new ArrayList<>();
        for (int from = 0, to = 0; to < all.size(); from = to) {
            for (long bytes = 0; to < all.size() && bytes < LOT_BYTES; to++) {
                bytes += sizes.getOrDefault(sequence.applyAsLong(all.get(to)), 0L);
            }
            lots.add(all.subList(from, to));
        }
        return lots;
    }

    /** The stored bytes of those that exist, found without fetching them. */
    public Map<Long, Long> sizesOf(Collection<Long> sequences) {
        Map<Long, Long> sizes = new HashMap<>();
        for (Long[] some : placesOf(sequences)) {
            sql.query(
                    "SELECT place, OCTET_LENGTH(body) FROM contents WHERE place = ANY (?)",
                    statement -> statement.setObject(1, some),
                    row -> {
                        sizes.put(row.getLong(1) - tenant.place(0), row.getLong(2));
                    });
        }
        return sizes;
    }

    private String checked(ContentRow content, byte @Nullable [] leaf) {
        String json = new String(content.body(), UTF_8);
        // With a salt of any length, the start of a text could be moved into it unnoticed.
        if (content.salt().length != Commitments.SALT_BYTES
                || !Commitments.of(content.salt(), json).equals(commitmentIn(leaf))) {
            throw rows.altered(content.sequence());
        }
        return json;
    }

    private List<Long[]> placesOf(Collection<Long> sequences) {
        Long[] places = sequences.stream().map(tenant::place).toArray(Long[]::new);
        return IntStream.iterate(0, from -> from < places.length, from -> from + PER_QUERY)
                .mapToObj(from -> Arrays.copyOfRange(places, from, Math.min(places.length, from + PER_QUERY)))
                .toList();
    }

    private static @Nullable String commitmentIn(byte @Nullable [] leaf) {
        try {
            return leaf == null ? null : COMMITMENT.readValue(leaf);
        } catch (JacksonException noCommitment) {
            return null;
        }
    }
}
