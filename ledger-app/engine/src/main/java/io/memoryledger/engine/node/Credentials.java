package io.memoryledger.engine.node;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.engine.store.CredentialTable;
import io.memoryledger.engine.store.CredentialTable.Credential;
import io.memoryledger.engine.store.Database;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * The hashes of keys, cached so that a request need not read one.
 *
 * <p>A revocation or rotation on another node deletes the key's row. So with a shared database a row is trusted only for a short
 * lease, and a revocation is acknowledged once every lease from before it has run out.
 */
final class Credentials {
    private static final int CACHED_KEYS = 10_000;
    private static final long LEASE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final Database database;
    private final Cache<String, Leased> cache = Caffeine.newBuilder()
            .maximumSize(CACHED_KEYS)
            .executor(Runnable::run)
            .build();

    private volatile long changedAt = System.nanoTime();

    /** {@code since} is taken before the row is read, so that a slow read cannot stretch the lease. */
    private record Leased(Credential credential, long since) {}

    Credentials(Database database) {
        this.database = database;
    }

    Optional<Credential> find(String keyId) {
        Leased cached = cache.getIfPresent(keyId);
        long now = System.nanoTime();
        if (cached != null
                && cached.since() - changedAt > 0
                && (!database.shared() || now - cached.since() < LEASE_NANOS)) {
            return Optional.of(cached.credential());
        }
        Optional<Credential> stored = new CredentialTable(database.sql()).find(keyId);
        stored.ifPresent(credential -> cache.put(keyId, new Leased(credential, now)));
        return stored;
    }

    /** Returns once no node trusts a row that it read before this call. */
    void awaitLeaseExpiry() {
        changedAt = System.nanoTime();
        if (!database.shared()) {
            return;
        }
        try {
            // The nodes' clocks need not agree, and the margin is for those that run at different speeds.
            TimeUnit.NANOSECONDS.sleep(LEASE_NANOS + LEASE_NANOS / 4);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw RefusalCode.UNAVAILABLE.because("the call was interrupted; send it again");
        }
    }
}
