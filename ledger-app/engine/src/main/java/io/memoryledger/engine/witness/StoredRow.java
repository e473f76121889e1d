package io.memoryledger.engine.witness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.memoryledger.api.event.Event;
import io.memoryledger.api.proof.Commitments;
import io.memoryledger.engine.store.ContentRow;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.TenantRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowCallbackHandler;

/** An event's stored bytes with its content, decrypted and unchecked. */
@SuppressWarnings("ArrayRecordComponent") // Rows are passed along, and never compared.
public record StoredRow(byte[] leaf, @Nullable Salted content) {
    private static final int PAGE_EVENTS = 1_000;
    private static final int PAGE_BYTES = 8 << 20;

    /** Content as UTF-8 JSON, with the salt of its commitment. */
    public record Salted(byte[] salt, byte[] body) {

        public String text() {
            return new String(body, UTF_8);
        }

        public boolean matches(Event event) {
            return salt.length == Commitments.SALT_BYTES
                    && Commitments.of(salt, text()).equals(event.commitment());
        }
    }

    record Page(List<StoredRow> rows, long next) {}

    /** Hands over the events in {@code [from, to)}, a bounded page at a time, with no transaction left open. */
    public static void forEach(EventTable log, long from, long to, Consumer<StoredRow> action) {
        for (long next = from; next < to; ) {
            Page page = page(log, next, to);
            page.rows().forEach(action);
            next = page.next();
        }
    }

    static Page page(EventTable log, long from, long to) {
        TenantRow tenant = log.tenant();
        long end = endOfPage(log, from, Math.min(to, from + PAGE_EVENTS));
        List<byte[]> leaves = log.leaves(from, (int) (end - from));
        if (from + leaves.size() < end) {
            throw new WitnessException("its event " + (from + leaves.size()) + " is not in the database");
        }
        Map<Long, Salted> contents = new HashMap<>();
        List<ContentRow> stored = new ArrayList<>();
        RowCallbackHandler collect =
                row -> stored.add(new ContentRow(row.getLong(1) - tenant.place(0), row.getBytes(2), row.getBytes(3)));
        log.sql()
                .query(
                        "SELECT place, salt, body FROM contents WHERE place >= ? AND place < ?",
                        collect,
                        tenant.place(from),
                        tenant.place(end));
        stored.forEach(row -> log.rows()
                .open(row)
                .ifPresent(
                        clear -> contents.put(tenant.place(clear.sequence()), new Salted(clear.salt(), clear.body()))));
        return new Page(
                IntStream.range(0, leaves.size())
                        .mapToObj(index -> new StoredRow(leaves.get(index), contents.get(tenant.place(from + index))))
                        .toList(),
                end);
    }

    /** A thousand sources can be a gigabyte. */
    private static long endOfPage(EventTable log, long from, long to) {
        long first = log.tenant().place(0);
        return requireNonNull(log.sql()
                .query(
                        "SELECT place, OCTET_LENGTH(body) FROM contents WHERE place >= ? AND place < ? ORDER BY place",
                        rows -> {
                            for (long bytes = 0; rows.next(); bytes += rows.getLong(2)) {
                                if (bytes > PAGE_BYTES) {
                                    return rows.getLong(1) - first;
                                }
                            }
                            return to;
                        },
                        first + from,
                        first + to));
    }
}
