package io.memoryledger.engine.store;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.core.view.EventLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.core.JacksonException;

/** Reads one tenant's events. A gap, or a leaf that is out of place or unknown, is never skipped. */
public record EventTable(JdbcTemplate sql, TenantRow tenant, ContentKeys keys, MismatchTable mismatches)
        implements EventLog {
    /** Enough for another node's usual commit, so that catching up takes one query while the tenant is locked. */
    public static final int LOOK_AHEAD = 64;

    private static final int PAGE = 1_000;

    /** How the stored log compares with a size that it had. */
    public enum Standing {
        SHORTER,
        SAME,
        LONGER
    }

    /** What its events commit to, checked on reading. */
    public ContentTable contents() {
        return new ContentTable(sql, tenant, rows());
    }

    /** The same, for storing rows and for reading them unchecked. */
    public ContentRows rows() {
        return new ContentRows(sql, tenant, keys, mismatches);
    }

    /** The exact stored bytes of up to {@code limit} events. */
    public List<byte[]> leaves(long from, int limit) {
        return noting(() -> sql.query(
                "SELECT place, leaf FROM events WHERE place >= ? AND place < ? ORDER BY place LIMIT ?",
                (row, index) -> {
                    if (row.getLong(1) != tenant.place(from + index)) {
                        throw new DamagedLogException(from + index, "it is missing", null);
                    }
                    return row.getBytes(2);
                },
                tenant.place(from),
                tenant.end(),
                limit));
    }

    @Override
    public List<RecordedEvent> read(long from, int limit) {
        List<RecordedEvent> events = new ArrayList<>();
        for (byte[] leaf : leaves(from, limit)) {
            events.add(noting(() -> decode(parse(tenant.id(), leaf, from + events.size()))));
        }
        return events;
    }

    /** Hands over every event after a head, each checked to follow the one before. */
    public void replay(Head from, Consumer<StoredEvent> fold) {
        Head head = from;
        List<byte[]> page;
        do {
            page = leaves(head.size(), PAGE);
            for (byte[] bytes : page) {
                Head before = head;
                StoredEvent event = noting(() -> following(tenant.id(), before, bytes));
                fold.accept(event);
                head = head.after(event);
            }
        } while (page.size() == PAGE);
    }

    /** Keeps the tenant's verification from ever reading as clean again. */
    public void noteMismatch(String finding) {
        mismatches.note(tenant, finding);
    }

    /** Runs work on this log's events, and notes any damage that it meets. */
    public <T> T noting(Supplier<T> work) {
        try {
            return work.get();
        } catch (DamagedLogException damage) {
            damage.finding().ifPresent(this::noteMismatch);
            throw damage;
        }
    }

    /** Reads a leaf, which must be the tenant's next after this head. */
    public static StoredEvent following(String tenant, Head head, byte[] bytes) {
        Leaf leaf = parse(tenant, bytes, head.size());
        if (!Objects.equals(leaf.previous(), head.previous())) {
            throw new DamagedLogException(
                    head.size(), "it does not follow the event before it, so one of the two was altered", null);
        }
        return new StoredEvent(decode(leaf), bytes);
    }

    /** Costs one look at the index, however long the log is. */
    public Standing comparedWith(long size) {
        List<Long> places = sql.query(
                "SELECT place FROM events WHERE place >= ? AND place < ? ORDER BY place LIMIT 2",
                (row, index) -> row.getLong(1),
                tenant.place(size - 1),
                tenant.end());
        if (places.isEmpty()) {
            return size == 0 ? Standing.SAME : Standing.SHORTER;
        }
        return places.get(places.size() - 1) >= tenant.place(size) ? Standing.LONGER : Standing.SAME;
    }

    /**
     * The first {@link #LOOK_AHEAD} leaves after a head, or as many as there are. Empty unless the log passes through the
     * head: one that lost its end and grew again does not, however long it is.
     */
    public Optional<List<byte[]>> nextAfter(Head head) {
        if (head.size() == 0) {
            return Optional.of(leaves(0, LOOK_AHEAD));
        }
        List<byte[]> lastAndNext = leaves(head.size() - 1, 1 + LOOK_AHEAD);
        return lastAndNext.isEmpty() || !Hash.ofLeaf(lastAndNext.get(0)).equals(head.hash())
                ? Optional.empty()
                : Optional.of(lastAndNext.subList(1, lastAndNext.size()));
    }

    /** How many events are stored. */
    public long count() {
        return requireNonNull(sql.queryForObject(
                "SELECT COUNT(*) FROM events WHERE place >= ? AND place < ?",
                Long.class,
                tenant.place(0),
                tenant.end()));
    }

    /** The sequence after its last event. Unlike counting, this costs the same for any log. */
    public long end() {
        return sql
                .query(
                        "SELECT place FROM events WHERE place >= ? AND place < ? ORDER BY place DESC LIMIT 1",
                        (row, index) -> row.getLong(1) - tenant.place(0) + 1,
                        tenant.place(0),
                        tenant.end())
                .stream()
                .findFirst()
                .orElse(0L);
    }

    private static Leaf parse(String tenant, byte[] bytes, long sequence) {
        Leaf leaf;
        try {
            leaf = Leaf.parse(bytes);
        } catch (JacksonException e) {
            throw new DamagedLogException(sequence, "it is not a readable event", e);
        }
        if (leaf == null || !tenant.equals(leaf.tenant()) || leaf.sequence() != sequence) {
            throw new DamagedLogException(sequence, "it belongs to another tenant or sequence", null);
        }
        return leaf;
    }

    private static RecordedEvent decode(Leaf leaf) {
        try {
            return leaf.decode();
        } catch (JacksonException e) {
            throw new DamagedLogException(leaf.sequence(), "its data is not that of a " + leaf.type(), e);
        } catch (IllegalStateException unknown) {
            throw DamagedLogException.ofUnknownEvent(leaf.sequence(), unknown);
        }
    }
}
