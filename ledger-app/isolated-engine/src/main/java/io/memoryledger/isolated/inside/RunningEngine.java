package io.memoryledger.isolated.inside;

import io.memoryledger.api.Call;
import io.memoryledger.api.Correlation;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.isolated.IsolatedEngine;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/**
 * Answers each call on a thread of its own. An application's thread may be in a transaction, and may be interrupted,
 * which would close the database's file under every other caller.
 */
final class RunningEngine implements IsolatedEngine {
    private final LedgerNode node;
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "ledger-call");
        thread.setDaemon(true);
        return thread;
    });

    RunningEngine(LedgerNode node) {
        this.node = node;
    }

    @Override
    public Ledger as(String key) {
        return onOwnThreads(node.as(key));
    }

    @Override
    public Optional<String> adminKey() {
        return new KeyFolder(node.settings().issuedKeys()).read("admin.key").or(() -> node.keys()
                .read("admin.key"));
    }

    @Override
    public void close() {
        threads.shutdown();
        node.close();
    }

    private Ledger onOwnThreads(Ledger ledger) {
        return new Ledger() {
            @Override
            public <R> R call(Call<R> call) {
                return resultOf(() -> ledger.call(call));
            }

            @Override
            public Ledger withCorrelation(Correlation correlation) {
                return onOwnThreads(ledger.withCorrelation(correlation));
            }
        };
    }

    private <R> R resultOf(Callable<R> call) {
        try {
            return threads.submit(call).get();
        } catch (RejectedExecutionException e) {
            throw RefusalCode.UNAVAILABLE.because("the ledger is stopping");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw RefusalCode.UNAVAILABLE.because("the call was interrupted, and may yet take effect");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof LedgerException refusal
                    ? new LedgerException(refusal.code(), refusal.detail(), refusal)
                    : new LedgerException(RefusalCode.UNAVAILABLE, "the call failed, and its outcome is unknown", e);
        }
    }
}
