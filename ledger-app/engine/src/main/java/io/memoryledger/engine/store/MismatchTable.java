package io.memoryledger.engine.store;

import io.memoryledger.api.query.GetVerification.Mismatch;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.RowCallbackHandler;

/**
 * The mismatches that any part of a node has come across. The table tells other nodes and later starts. The node also
 * keeps its own in memory, since whoever altered a row can delete one here too.
 */
public final class MismatchTable {
    private static final Logger LOG = LoggerFactory.getLogger(MismatchTable.class);
    private static final int MOST_KEPT = 100;

    private final Database database;
    private final Map<TenantRow, Map<String, Instant>> own = new ConcurrentHashMap<>();

    MismatchTable(Database database) {
        this.database = database;
    }

    /** It never fails, and commits apart from any transaction of the caller's. A finding has no users' text. */
    public void note(TenantRow tenant, String finding) {
        Map<String, Instant> known = own.computeIfAbsent(tenant, absent -> new ConcurrentHashMap<>());
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        if (known.size() >= MOST_KEPT || known.putIfAbsent(finding, now) != null) {
            return;
        }
        try (Transaction transaction = database.begin()) {
            if (!new DeletedTenantTable(transaction.sql())
                    .insertUnlessDeleted("mismatches", tenant.number(), "finding, seen", finding, now.toEpochMilli())) {
                // The rows of a deleted tenant are meant to be missing.
                return;
            }
            transaction.commit();
        } catch (DuplicateKeyException seenBefore) {
            // By another node, or before a restart.
        } catch (DataAccessException | StorageException e) {
            LOG.error("A mismatch could not be stored, so only this node knows of it");
        }
        LOG.error("Tenant number {} has a mismatch: {}", tenant.number(), finding);
    }

    /** Oldest first. */
    public List<Mismatch> of(TenantRow tenant) {
        Map<String, Instant> all = new HashMap<>(own.getOrDefault(tenant, Map.of()));
        RowCallbackHandler collect = row -> all.put(row.getString(1), Instant.ofEpochMilli(row.getLong(2)));
        database.sql()
                .query(
                        "SELECT finding, seen FROM mismatches WHERE tenant = ? ORDER BY seen LIMIT ?",
                        collect,
                        tenant.number(),
                        MOST_KEPT);
        return all.entrySet().stream()
                .map(each -> new Mismatch(each.getValue(), each.getKey()))
                .sorted(Comparator.comparing(Mismatch::seenAt).thenComparing(Mismatch::finding))
                .limit(MOST_KEPT)
                .toList();
    }
}
