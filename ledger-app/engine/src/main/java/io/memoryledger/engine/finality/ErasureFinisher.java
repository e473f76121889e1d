package io.memoryledger.engine.finality;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.memoryledger.engine.index.RecallIndexes;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.DeletedTenantTable;
import io.memoryledger.engine.store.ErasureTable;
import io.memoryledger.engine.store.PrivateFiles;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.engine.store.StoredTenant;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.store.Transaction;
import io.memoryledger.engine.support.Failures;
import io.memoryledger.engine.support.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This node's part in every erasure: it destroys the keys, waits for its index, and tells the database. */
public final class ErasureFinisher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ErasureFinisher.class);
    private static final int ROUND_MILLIS = 1_000;
    private static final int POSTGRES_ROUND_SECONDS = 10;

    /** Cleaning PostgreSQL's files costs the same for one erasure as for many, so they are gathered. */
    private static final Duration POSTGRES_PAUSE = Duration.ofMinutes(1);

    private final Database database;
    private final RecallIndexes indexes;
    private final Function<String, StoredTenant> tenants;
    private final Consumer<TenantRow> dropDeleted;
    private final ErasureTable erasures;
    private final String node;
    private final ScheduledExecutorService threads =
            Executors.newScheduledThreadPool(2, Threads.named("ledger-erasures"));

    /** For each tenant whose index is not clean yet, the last erasure whose keys are destroyed. */
    private final Map<TenantRow, Long> destroyedUpTo = new HashMap<>();

    private final Set<String> failing = ConcurrentHashMap.newKeySet();
    private long pausedUntil = System.nanoTime();

    /**
     * Makes erasures wait for this data folder, so it must come before any text is read into it.
     *
     * @param dropDeleted takes a deleted tenant out of this node's memory and folder, and out of the witness
     */
    public ErasureFinisher(
            Path data,
            Database database,
            RecallIndexes indexes,
            Function<String, StoredTenant> tenants,
            Consumer<TenantRow> dropDeleted) {
        this.dropDeleted = dropDeleted;
        this.database = database;
        this.indexes = indexes;
        this.tenants = tenants;
        erasures = new ErasureTable(database.sql());
        node = database.shared() ? nameIn(data.resolve("node.name")) : ErasureTable.NODE;
        join(indexes.exist());
    }

    public void start() {
        var unused = threads.scheduleWithFixedDelay(this::round, ROUND_MILLIS / 4, ROUND_MILLIS, TimeUnit.MILLISECONDS);
        if (database.isPostgres()) {
            PostgresFiles files = new PostgresFiles(database);
            unused = threads.scheduleWithFixedDelay(
                    () -> attempt("Cleaning PostgreSQL's files", () -> clean(files)),
                    POSTGRES_ROUND_SECONDS,
                    POSTGRES_ROUND_SECONDS,
                    TimeUnit.SECONDS);
        }
    }

    /** One round, for a node that is not started. Erasures that its indexes have not passed stay unfinished. */
    public void finishNow() {
        unfinished().forEach(this::finish);
    }

    @Override
    public void close() {
        Threads.finish(threads);
    }

    private void round() {
        attempt("Looking for erasures", () -> {
            // The operator may have given this node up while it was frozen.
            join(true);
            unfinished()
                    .forEach((tenant, sequences) -> attempt(
                            "Finishing the erasures of tenant number " + tenant.number(),
                            () -> finish(tenant, sequences)));
        });
    }

    private void clean(PostgresFiles files) {
        if (System.nanoTime() - pausedUntil >= 0 && files.haveWork()) {
            pausedUntil = System.nanoTime() + POSTGRES_PAUSE.toNanos();
            files.clean();
        }
    }

    private void join(boolean used) {
        if (!erasures.hasHolder(node)) {
            destroyedUpTo.clear();
            try (Transaction transaction = database.begin()) {
                new ErasureTable(transaction.sql()).addHolder(node, used);
                transaction.commit();
            }
        }
    }

    private Map<TenantRow, List<Long>> unfinished() {
        Map<TenantRow, List<Long>> byTenant = new LinkedHashMap<>();
        erasures.unfinishedBy(node)
                .forEach(erasure -> byTenant.computeIfAbsent(erasure.tenant(), first -> new ArrayList<>())
                        .add(erasure.sequence()));
        return byTenant;
    }

    private void finish(TenantRow row, List<Long> sequences) {
        if (new DeletedTenantTable(database.sql()).has(row)) {
            finishDeletion(row);
            return;
        }
        StoredTenant tenant = tenants.apply(row.id());
        long first = sequences.get(0);
        long last = sequences.get(sequences.size() - 1);
        tenant.catchUp();
        // Loading it also has the witness check the log, so that a stray copy of the database destroys no key.
        if (tenant.size() <= last) {
            return;
        }
        long destroyed = destroyedUpTo.getOrDefault(row, -1L);
        if (destroyed < last) {
            new KeyDestruction(database, tenant)
                    .after(sequences.stream()
                            .filter(sequence -> sequence > destroyed)
                            .toList());
            destroyedUpTo.put(row, last);
        }
        erasures.finish(ErasureTable.KEYS, row, first, last);
        long clean = indexes.cleanUpTo(tenant, last + 1);
        erasures.finish(node, row, first, Math.min(last, clean - 1));
        if (clean > last) {
            destroyedUpTo.remove(row);
            tenant.evictUnlessCalled();
        }
    }

    private void finishDeletion(TenantRow row) {
        dropDeleted.accept(row);
        destroyedUpTo.remove(row);
        if (new DeletedRows(database, row).removeSome()) {
            erasures.finish(ErasureTable.KEYS, row, 0, Long.MAX_VALUE);
            erasures.finish(node, row, 0, Long.MAX_VALUE);
        }
    }

    /** A failure is logged once, and the next round tries again. */
    private void attempt(String what, Runnable work) {
        try {
            if (!threads.isShutdown()) {
                work.run();
                failing.remove(what);
            }
        } catch (RuntimeException | InternalError e) {
            if (failing.add(what)) {
                LOG.warn("{} failed, and will be tried again: {}", what, Failures.describe(e));
            }
        }
    }

    private static String nameIn(Path file) {
        try {
            if (!Files.exists(file)) {
                PrivateFiles.write(file, ("node-" + UUID.randomUUID() + "\n").getBytes(US_ASCII));
            }
            String name = Files.readString(file).strip();
            if (!name.matches("node-[\\w.-]{1,100}")) {
                throw new StorageException(file + " does not hold a node's name; delete it to get a new one");
            }
            return name;
        } catch (IOException e) {
            throw StorageException.of(file + " is not usable", e);
        }
    }
}
