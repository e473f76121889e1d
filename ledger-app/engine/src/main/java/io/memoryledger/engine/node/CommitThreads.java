package io.memoryledger.engine.node;

import io.memoryledger.engine.support.NodeMeters;
import io.memoryledger.engine.support.Threads;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The threads that commit all tenants' commands, and the count of what waits for them. */
final class CommitThreads implements AutoCloseable {
    /** Fewer than the database's connections, so that readers always get one. */
    private static final int THREADS = 8;

    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, Threads.named("ledger-commit"));
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicInteger commands = new AtomicInteger();

    CommitThreads(NodeMeters meters) {
        meters.gauge("ledger.commands.waiting", "Commands queued for a commit", commands::get);
    }

    long waitingBytes() {
        return bytes.get();
    }

    void count(int addedCommands, long addedBytes) {
        commands.addAndGet(addedCommands);
        bytes.addAndGet(addedBytes);
    }

    /** Puts a batch behind those of the other tenants. False once the node is closing. */
    boolean schedule(Runnable batch) {
        try {
            threads.execute(batch);
            return true;
        } catch (RejectedExecutionException closing) {
            return false;
        }
    }

    @Override
    public void close() {
        Threads.finish(threads);
    }
}
