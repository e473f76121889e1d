package io.memoryledger.server.node;

import io.memoryledger.core.state.TenantState;
import io.memoryledger.server.store.Append;
import io.memoryledger.server.store.StoredEvent;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** An extension that lets a test stop or break a node's commits, and counts what it sees. */
final class Hooks implements NodeExtension {
    final AtomicInteger loads = new AtomicInteger();
    final AtomicInteger commits = new AtomicInteger();
    volatile Consumer<Append> beforeCommit = append -> {};
    volatile Runnable beforeReply = () -> {};
    volatile Runnable onLoad = () -> {};

    void reset() {
        beforeCommit = append -> {};
        beforeReply = () -> {};
        onLoad = () -> {};
    }

    /** Starts a call and stops its commit with the transaction open. The returned action lets it go on, and awaits its reply. */
    <T> Supplier<T> holdCommitOf(Supplier<T> call) {
        CompletableFuture<Void> reached = new CompletableFuture<>();
        CompletableFuture<Void> released = new CompletableFuture<>();
        beforeCommit = append -> {
            beforeCommit = next -> {};
            reached.complete(null);
            released.orTimeout(60, TimeUnit.SECONDS).join();
        };
        CompletableFuture<T> reply = meanwhile(call);
        reached.orTimeout(60, TimeUnit.SECONDS).join();
        return () -> {
            released.complete(null);
            return reply.join();
        };
    }

    /** Runs work on a thread of its own. */
    static <T> CompletableFuture<T> meanwhile(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
    }

    @Override
    public void loaded(Tenant tenant, TenantState state) {
        loads.incrementAndGet();
        onLoad.run();
    }

    @Override
    public void inTransaction(Tenant tenant, Append append) {
        commits.incrementAndGet();
        beforeCommit.accept(append);
    }

    @Override
    public void beforeAcknowledging(Tenant tenant, List<StoredEvent> appended, long size) {
        beforeReply.run();
    }
}
