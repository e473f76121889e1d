package io.memoryledger.engine.node;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.Transaction;
import io.memoryledger.engine.support.Failures;
import io.memoryledger.engine.support.Threads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds out whether writes can commit, by committing one. Anyone may ask, so all who ask at once share one attempt, and
 * an answer stands for a moment.
 */
final class WriteCheck implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WriteCheck.class);

    /** A commit that waits for a missing standby never fails by itself. */
    private static final int LONGEST_SECONDS = 3;

    private static final long STANDS_NANOS = SECONDS.toNanos(1) / 4;

    private final Database database;
    private final Runnable writeToWitness;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(Threads.named("ledger-write-check"));
    private CompletableFuture<Boolean> answer = CompletableFuture.completedFuture(false);
    private boolean running;
    private long standsUntil = System.nanoTime();

    WriteCheck(Database database, Runnable writeToWitness) {
        this.database = database;
        this.writeToWitness = writeToWitness;
    }

    boolean passes() {
        return current().join();
    }

    private synchronized CompletableFuture<Boolean> current() {
        if (!running && !thread.isShutdown() && System.nanoTime() - standsUntil >= 0) {
            running = true;
            answer = CompletableFuture.supplyAsync(this::attempt, thread)
                    .completeOnTimeout(false, LONGEST_SECONDS, SECONDS);
        }
        return answer;
    }

    private boolean attempt() {
        try {
            try (Transaction transaction = database.begin()) {
                // This adds no row, and fails if the log is locked or the role may not append to it.
                transaction.sql().update("INSERT INTO events SELECT * FROM events WHERE 1 = 0");
                transaction.sql().update("UPDATE write_checks SET attempts = attempts + 1");
                transaction.commit();
            }
            writeToWitness.run();
            return true;
        } catch (RuntimeException e) {
            LOG.warn("Not ready, as a trial write failed: {}", Failures.describe(e));
            return false;
        } finally {
            finished();
        }
    }

    private synchronized void finished() {
        running = false;
        standsUntil = System.nanoTime() + STANDS_NANOS;
    }

    /** An attempt that is stuck ends when the database is closed. */
    @Override
    public synchronized void close() {
        thread.shutdown();
    }
}
