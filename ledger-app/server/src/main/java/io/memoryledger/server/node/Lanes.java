package io.memoryledger.server.node;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The threads that all tenants' lanes take turns on, and the count of what waits for them. */
final class Lanes implements AutoCloseable {
    /** Fewer than the database's connections, so that readers always get one. */
    private static final int THREADS = 8;

    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, Threads.named("ledger-lane"));
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicInteger commands = new AtomicInteger();

    Lanes(NodeMeters meters) {
        meters.gauge("ledger.commands.waiting", "Commands queued for a commit", commands::get);
    }

    long waitingBytes() {
        return bytes.get();
    }

    void count(int addedCommands, long addedBytes) {
        commands.addAndGet(addedCommands);
        bytes.addAndGet(addedBytes);
    }

    /** Puts a turn behind those of the other tenants. False once the node is closing. */
    boolean schedule(Runnable turn) {
        try {
            threads.execute(turn);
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
