package io.memoryledger.engine.webhook;

import io.memoryledger.engine.store.TenantRow;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Each tenant's place in its log, shared by all nodes. Every change is conditional on the place, and times are the
 * database's. A change that a crash loses only posts something again.
 */
record WebhookProgress(JdbcTemplate sql) {
    private static final String LATER = "CURRENT_TIMESTAMP + CAST(? AS INTEGER) * INTERVAL '1' SECOND";

    record Place(TenantRow tenant, long next, Instant since) {}

    /** The tenants that have events to look at, and that no node is posting for. New ones start at {@code since}. */
    List<Place> due(Instant since) {
        String unlisted = " FROM tenants WHERE id IS NOT NULL AND number NOT IN (SELECT tenant FROM webhook_progress)";
        try {
            if (!sql.queryForList("SELECT number" + unlisted + " LIMIT 1").isEmpty()) {
                sql.update(
                        "INSERT INTO webhook_progress SELECT number, 0, CAST(? AS BIGINT), CURRENT_TIMESTAMP"
                                + unlisted,
                        since.toEpochMilli());
            }
        } catch (DuplicateKeyException addedByAnotherNode) {
            return List.of();
        }
        return sql.query(
                "SELECT number, id, next_sequence, since FROM webhook_progress JOIN tenants ON number = tenant"
                        + " WHERE id IS NOT NULL AND busy_until <= CURRENT_TIMESTAMP AND EXISTS (SELECT 1 FROM events"
                        + " WHERE place = number * CAST(? AS BIGINT) + next_sequence)",
                (row, index) -> new Place(
                        new TenantRow(row.getInt(1), row.getString(2)),
                        row.getLong(3),
                        Instant.ofEpochMilli(row.getLong(4))),
                new TenantRow(1, "").place(0));
    }

    /** Moves on to an event and keeps the other nodes from it. False if another node was first. */
    boolean claim(TenantRow tenant, long from, long to, Duration time) {
        return sql.update(
                        "UPDATE webhook_progress SET next_sequence = ?, busy_until = " + LATER
                                + " WHERE tenant = ? AND next_sequence = ? AND busy_until <= CURRENT_TIMESTAMP",
                        to,
                        time.toSeconds(),
                        tenant.number(),
                        from)
                == 1;
    }

    /** Ends a claim: moves past the event, or stays at it for a pause. */
    void release(TenantRow tenant, long from, long to, Duration pause) {
        sql.update(
                "UPDATE webhook_progress SET next_sequence = ?, busy_until = " + LATER
                        + " WHERE tenant = ? AND next_sequence = ?",
                to,
                pause.toSeconds(),
                tenant.number(),
                from);
    }
}
