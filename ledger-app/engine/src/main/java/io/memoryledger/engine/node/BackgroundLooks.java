package io.memoryledger.engine.node;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.TenantReader;
import io.memoryledger.core.watch.LookPreparer;
import io.memoryledger.engine.support.Failures;
import io.memoryledger.engine.support.Threads;
import io.memoryledger.projections.triage.Triage;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks outside incidents' lineage for the callers who do not wait for that. One tenant at a time, so it takes one core. */
final class BackgroundLooks implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BackgroundLooks.class);
    private static final int RETRY_SECONDS = 5;

    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1, Threads.named("ledger-look-outside"), new ThreadPoolExecutor.DiscardPolicy());
    private final Set<Tenant> waiting = ConcurrentHashMap.newKeySet();

    BackgroundLooks() {
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    void soon(Tenant tenant) {
        schedule(tenant, 0);
    }

    @Override
    public void close() {
        Threads.finish(thread);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task handles its own failures.
    private void schedule(Tenant tenant, int seconds) {
        if (waiting.add(tenant)) {
            thread.schedule(() -> look(tenant), seconds, TimeUnit.SECONDS);
        }
    }

    private void look(Tenant tenant) {
        waiting.remove(tenant);
        try {
            tenant.catchUp();
            new LookPreparer(untilClosed(tenant), new Triage(tenant), tenant.hasher())
                    .due(RecordedEvent.OPERATOR)
                    .forEach(tenant::submit);
        } catch (RuntimeException failure) {
            if (!thread.isShutdown() && !tenant.deleted()) {
                LOG.warn("A look outside an incident's lineage will be tried again: {}", Failures.describe(failure));
                schedule(tenant, RETRY_SECONDS);
            }
        }
    }

    /** A look can take minutes, and the next start takes it up again. */
    private TenantReader untilClosed(Tenant tenant) {
        return new TenantReader() {
            @Override
            public <T> T read(Function<LedgerView, T> question) {
                if (thread.isShutdown()) {
                    throw RefusalCode.UNAVAILABLE.because("the server is stopping");
                }
                return tenant.read(question);
            }
        };
    }
}
