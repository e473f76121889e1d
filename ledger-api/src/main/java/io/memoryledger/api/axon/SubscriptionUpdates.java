package io.memoryledger.api.axon;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.query.Query;
import io.memoryledger.api.routes.Endpoint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.axonframework.common.Registration;
import org.axonframework.eventhandling.TrackedEventMessage;
import org.axonframework.messaging.Message;
import org.axonframework.queryhandling.QueryUpdateEmitter;
import org.axonframework.queryhandling.SubscriptionQueryMessage;
import org.jspecify.annotations.Nullable;

/** Follows the log while anyone subscribes to one of the ledger's queries, and emits each answer that has changed. */
final class SubscriptionUpdates implements Registration {
    private static final long INTERVAL_MILLIS = 250;

    private final Ledger ledger;
    private final QueryUpdateEmitter emitter;
    private final Predicate<SubscriptionQueryMessage<?, ?, ?>> ours;
    private final Map<String, Subscriber> subscribers = new ConcurrentHashMap<>();
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread daemon = new Thread(work, "ledger-subscriptions");
        daemon.setDaemon(true);
        return daemon;
    });
    private @Nullable EventCursor cursor;

    private static final class Subscriber {
        volatile @Nullable Object lastAnswer;
        volatile boolean stale = true;
        boolean seenBefore;
    }

    SubscriptionUpdates(Ledger ledger, QueryUpdateEmitter emitter, Predicate<SubscriptionQueryMessage<?, ?, ?>> ours) {
        this.ledger = ledger;
        this.emitter = emitter;
        this.ours = ours;
        var unused = thread.scheduleWithFixedDelay(this::poll, INTERVAL_MILLIS, INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Notes a subscription's initial result, so that no update repeats it. */
    void answered(Message<?> subscription, Object answer) {
        Subscriber subscriber = subscriberOf(subscription);
        subscriber.lastAnswer = answer;
        // The log may have moved on while that answer was on its way.
        subscriber.stale = true;
    }

    @Override
    public boolean cancel() {
        thread.shutdown();
        if (!active().isEmpty()) {
            emitter.complete(ours);
        }
        return true;
    }

    private void poll() {
        List<SubscriptionQueryMessage<?, ?, ?>> active = active();
        subscribers
                .keySet()
                .retainAll(active.stream().map(Message::getIdentifier).collect(Collectors.toSet()));
        if (active.isEmpty()) {
            cursor = null;
            return;
        }
        attempt(ours, () -> {
            markStale(active);
            Map<Query<?>, Object> answers = new HashMap<>();
            active.forEach(subscription -> attempt(sameAs(subscription), () -> update(subscription, answers)));
        });
    }

    private void markStale(List<SubscriptionQueryMessage<?, ?, ?>> active) {
        if (cursor == null) {
            cursor = new EventCursor(ledger, LedgerEventSource.headOf(ledger));
        }
        List<TrackedEventMessage<?>> page;
        do {
            page = cursor.next();
            for (var subscription : active) {
                Query<?> query = (Query<?>) subscription.getPayload();
                if (page.stream().anyMatch(event -> QueryChanges.canChange((Event) event.getPayload(), query))) {
                    subscriberOf(subscription).stale = true;
                }
            }
        } while (!page.isEmpty() && !cursor.caughtUp());
    }

    private void update(SubscriptionQueryMessage<?, ?, ?> subscription, Map<Query<?>, Object> answers) {
        Query<?> query = (Query<?>) subscription.getPayload();
        Class<?> reply = Endpoint.of(query.getClass()).reply();
        if (!subscription.getUpdateResponseType().matches(reply)) {
            throw RefusalCode.INVALID_REQUEST.because("each update of this query is a " + reply.getSimpleName());
        }
        Subscriber subscriber = subscriberOf(subscription);
        // The initial result gets one interval to come first.
        boolean due = subscriber.stale && subscriber.seenBefore;
        subscriber.seenBefore = true;
        if (!due) {
            return;
        }
        Object answer = answers.computeIfAbsent(query, ledger::call);
        subscriber.stale = false;
        if (!answer.equals(subscriber.lastAnswer)) {
            subscriber.lastAnswer = answer;
            Predicate<SubscriptionQueryMessage<?, ?, Object>> only = sameAs(subscription)::test;
            emitter.emit(only, answer);
        }
    }

    /** An outage is waited out. Any other failure ends the subscriptions, so that none goes on showing old news. */
    private void attempt(Predicate<SubscriptionQueryMessage<?, ?, ?>> affected, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException failure) {
            boolean passing = failure instanceof LedgerException refusal
                    && (refusal.code() == RefusalCode.UNAVAILABLE || refusal.code() == RefusalCode.RATE_LIMITED);
            if (!passing) {
                emitter.completeExceptionally(affected, failure);
            }
        }
    }

    private List<SubscriptionQueryMessage<?, ?, ?>> active() {
        return emitter.activeSubscriptions().stream().filter(ours).toList();
    }

    private Subscriber subscriberOf(Message<?> subscription) {
        return subscribers.computeIfAbsent(subscription.getIdentifier(), id -> new Subscriber());
    }

    private static Predicate<SubscriptionQueryMessage<?, ?, ?>> sameAs(Message<?> subscription) {
        return other -> other.getIdentifier().equals(subscription.getIdentifier());
    }
}
