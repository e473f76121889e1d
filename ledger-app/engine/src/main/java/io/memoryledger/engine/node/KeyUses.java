package io.memoryledger.engine.node;

import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.DeletedTenantTable;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.support.Failures;
import io.memoryledger.engine.support.Threads;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BinaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.JdbcTemplate;

/** When each key was last used, to the minute. It is stored in the background, so that no call waits or fails for it. */
final class KeyUses implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(KeyUses.class);
    private static final int STORE_EVERY_SECONDS = 30;

    private record UsedKey(int tenant, String id) {}

    private final JdbcTemplate sql;
    private final Map<UsedKey, Instant> unstored = new ConcurrentHashMap<>();
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(Threads.named("ledger-key-uses"));

    KeyUses(Database database) {
        sql = database.sql();
        var unused =
                thread.scheduleWithFixedDelay(this::store, STORE_EVERY_SECONDS, STORE_EVERY_SECONDS, TimeUnit.SECONDS);
    }

    void note(TenantRow tenant, String keyId, Instant now) {
        unstored.put(new UsedKey(tenant.number(), keyId), now.truncatedTo(ChronoUnit.MINUTES));
    }

    /** By the key's id, with what other nodes have stored so far. */
    Map<String, Instant> of(TenantRow tenant) {
        Map<String, Instant> uses = new HashMap<>();
        // These first: one that is stored meanwhile is then found in the table.
        unstored.forEach((key, used) -> {
            if (key.tenant() == tenant.number()) {
                uses.put(key.id(), used);
            }
        });
        sql.query(
                "SELECT key_id, used FROM key_uses WHERE tenant = ?",
                row -> {
                    uses.merge(
                            row.getString(1),
                            Instant.ofEpochSecond(row.getLong(2)),
                            BinaryOperator.maxBy(Comparator.naturalOrder()));
                },
                tenant.number());
        return uses;
    }

    @Override
    public void close() {
        Threads.finish(thread);
        store();
    }

    private void store() {
        try {
            unstored.forEach((key, used) -> {
                long seconds = used.getEpochSecond();
                if (sql.update(
                                "UPDATE key_uses SET used = GREATEST(used, ?) WHERE tenant = ? AND key_id = ?",
                                seconds,
                                key.tenant(),
                                key.id())
                        == 0) {
                    new DeletedTenantTable(sql)
                            .insertUnlessDeleted("key_uses", key.tenant(), "key_id, used", key.id(), seconds);
                }
                unstored.remove(key, used);
            });
        } catch (RuntimeException e) {
            // The database is down, which calls report, or another node inserted the row first.
            LOG.debug("The uses of keys will be stored later: {}", Failures.describe(e));
        }
    }
}
