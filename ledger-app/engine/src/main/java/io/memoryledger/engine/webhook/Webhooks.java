package io.memoryledger.engine.webhook;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.memoryledger.api.event.ActionEvent.ActionDecided;
import io.memoryledger.api.event.ActionEvent.ActionReviewed;
import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.support.Failures;
import io.memoryledger.engine.support.Threads;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows every tenant's log, and posts each notice until it is accepted, before the next. It loads no tenant. */
public final class Webhooks implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Webhooks.class);
    private static final long POLL_MILLIS = 500;
    private static final int SENDERS = 4;
    private static final int PAGE = 1_000;
    private static final Duration TURN = Duration.ofSeconds(2);
    private static final Duration CLAIM = WebhookClient.TIMEOUT.multipliedBy(2);
    private static final long LONGEST_PAUSE_SECONDS = 30;

    /** What is posted of a log that has never been followed: enough to cover a restore, and not its whole history. */
    private static final Duration LOOK_BACK = Duration.ofDays(1);

    private final Database database;
    private final WebhookProgress progress;
    private final WebhookClient client;
    private final Clock clock;
    private final MeterRegistry meters;
    private final ScheduledExecutorService poller =
            Executors.newSingleThreadScheduledExecutor(Threads.named("ledger-webhook-poller"));
    private final ExecutorService senders = Executors.newFixedThreadPool(SENDERS, Threads.named("ledger-webhook"));
    private final Set<TenantRow> inHand = ConcurrentHashMap.newKeySet();
    private final Map<TenantRow, Long> pauseSeconds = new ConcurrentHashMap<>();

    /** A host asks again and again while an action waits, and one notice is enough. */
    private final Cache<String, Boolean> announcedActions =
            Caffeine.newBuilder().maximumSize(10_000).build();

    public Webhooks(LedgerNode node, WebhookTarget target) {
        database = node.database();
        progress = new WebhookProgress(database.sql());
        clock = node.settings().clock();
        meters = node.settings().meters();
        client = new WebhookClient(target, clock);
        var unused = poller.scheduleWithFixedDelay(() -> logFailure(this::poll), 0, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        Threads.finish(poller);
        Threads.finish(senders);
    }

    private void poll() {
        for (WebhookProgress.Place place : progress.due(clock.instant().minus(LOOK_BACK))) {
            if (inHand.add(place.tenant())) {
                senders.execute(() -> {
                    logFailure(() -> follow(place));
                    inHand.remove(place.tenant());
                });
            }
        }
    }

    /** Takes one turn, so that a tenant with much to post keeps no other waiting. */
    private void follow(WebhookProgress.Place place) {
        TenantRow tenant = place.tenant();
        EventTable log = database.events(tenant);
        long end = System.nanoTime() + TURN.toNanos();
        long stored = place.next();
        long next = stored;
        Deque<byte[]> leaves = new ArrayDeque<>();
        while (!poller.isShutdown()
                && System.nanoTime() - end < 0
                && (!leaves.isEmpty() || leaves.addAll(log.leaves(next, PAGE)))) {
            Optional<Notice> notice = noticeOf(leaves.remove(), place.since());
            if (notice.isPresent()) {
                if (!progress.claim(tenant, stored, next, CLAIM) || !deliver(tenant, next, notice.get())) {
                    return;
                }
                stored = next + 1;
            }
            next++;
        }
        if (next > stored) {
            progress.claim(tenant, stored, next, Duration.ZERO);
        }
    }

    private Optional<Notice> noticeOf(byte[] leaf, Instant since) {
        if (!Notice.MAY_MATTER.test(leaf)) {
            return Optional.empty();
        }
        RecordedEvent recorded = Leaf.parse(leaf).decode();
        if (recorded.event() instanceof ActionReviewed reviewed) {
            announcedActions.invalidate(reviewed.action());
        }
        boolean announced = recorded.event() instanceof ActionDecided decided
                && announcedActions.getIfPresent(decided.action()) != null;
        return announced || recorded.at().isBefore(since) ? Optional.empty() : Notice.of(leaf, recorded);
    }

    private boolean deliver(TenantRow tenant, long sequence, Notice notice) {
        Optional<String> failure = client.post(notice);
        meters.counter("ledger.webhook.attempts", "result", failure.isEmpty() ? "accepted" : "failed")
                .increment();
        if (failure.isPresent()) {
            long pause = pauseSeconds.merge(tenant, 1L, (last, first) -> Math.min(2 * last, LONGEST_PAUSE_SECONDS));
            LOG.warn(
                    "The webhook failed on event {} of tenant number {} ({}); the next attempt is in {} s",
                    sequence,
                    tenant.number(),
                    failure.get(),
                    pause);
            progress.release(tenant, sequence, sequence, Duration.ofSeconds(pause));
            return false;
        }
        pauseSeconds.remove(tenant);
        if (notice.recorded().event() instanceof ActionDecided decided) {
            announcedActions.put(decided.action(), true);
        }
        progress.release(tenant, sequence, sequence + 1, Duration.ZERO);
        return true;
    }

    private static void logFailure(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            LOG.warn("Webhooks are delayed: {}", Failures.describe(e));
        }
    }
}
