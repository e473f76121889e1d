package io.memoryledger.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.Call;
import io.memoryledger.api.Correlation;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.query.ListEvents;
import io.memoryledger.fixtures.InMemoryTenant;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.axonframework.common.ProcessRetriesExhaustedException;
import org.axonframework.config.ConfigurerModule;
import org.axonframework.config.ProcessingGroup;
import org.axonframework.eventhandling.EventHandler;
import org.axonframework.eventhandling.EventTrackerStatus;
import org.axonframework.eventhandling.PropagatingErrorHandler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.Assert;

/** The health is down while a processor cannot go on, and no longer. */
class ProcessorHealthTest {
    private static final String PROCESSOR = "axon.eventhandling.processors.cache.";
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Ledger ledger = new InMemoryTenant().admin();
    private final FailingLedger failing = new FailingLedger(ledger);
    private final FailingCache cache = new FailingCache();

    @ProcessingGroup("cache")
    static final class FailingCache {
        volatile boolean broken;

        @EventHandler
        void on(IncidentEvent.MemoriesQuarantined event) {
            Assert.state(!broken || event.memories().isEmpty(), "The cache is broken");
        }
    }

    /** Can fail to list its events, while it still accepts the key. */
    static final class FailingLedger implements Ledger {
        final AtomicInteger failures = new AtomicInteger();
        volatile RuntimeException failure;
        private final Ledger real;

        FailingLedger(Ledger real) {
            this.real = real;
        }

        @Override
        public <R> R call(Call<R> call) {
            RuntimeException now = failure;
            if (now != null && call instanceof ListEvents) {
                failures.incrementAndGet();
                throw now;
            }
            return real.call(call);
        }

        @Override
        public Ledger withCorrelation(Correlation correlation) {
            return this;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"tracking", "pooled"})
    void itFollowsAFailingHandlerAnOutageAndEventsThatCannotBeRead(String mode) {
        try (var application = start(mode)) {
            awaitCaughtUp(application);
            assertThat(health(application)).startsWith("UP");

            cache.broken = true;
            TestApplication.poison(ledger, "first");
            awaitHealth(application, "DOWN", "cache=IllegalStateException");
            // Between two attempts, a pooled processor shows neither the segment nor its error.
            await().atMost(PATIENCE).during(Duration.ofMillis(400)).until(() -> health(application)
                    .startsWith("DOWN"));
            cache.broken = false;
            awaitCaughtUp(application);
            awaitHealth(application, "UP", "");

            failing.failure = RefusalCode.UNAVAILABLE.because("an outage");
            await().atMost(PATIENCE).until(() -> failing.failures.get() >= 2);
            failing.failure = null;
            awaitCaughtUp(application);
            awaitHealth(application, "UP", "");

            int before = failing.failures.get();
            failing.failure = new IllegalStateException("An event of an unknown type");
            await().atMost(PATIENCE).until(() -> failing.failures.get() > before);
            TestApplication.poison(ledger, "second");
            awaitHealth(application, "DOWN", "stuckProcessors={cache=");
        }
    }

    @Test
    void aPooledProcessorNeedsTheLedgerForItsFirstToken() {
        failing.failure = RefusalCode.UNAVAILABLE.because("an outage");

        assertThatThrownBy(() -> start("pooled").close())
                .hasRootCauseInstanceOf(ProcessRetriesExhaustedException.class);
    }

    private ConfigurableApplicationContext start(String mode) {
        ConfigurerModule strict = axon -> axon.eventProcessing()
                .registerDefaultListenerInvocationErrorHandler(c -> PropagatingErrorHandler.instance());
        return TestApplication.start(
                List.of(failing, cache, strict),
                TestApplication.NO_DATABASE,
                "ledger.poll-interval=10ms",
                "logging.level.org.axonframework=off",
                PROCESSOR + "source=ledgerEvents",
                PROCESSOR + "mode=" + mode,
                PROCESSOR + "initial-segment-count=1",
                PROCESSOR + "token-claim-interval=1000");
    }

    private void awaitCaughtUp(ConfigurableApplicationContext application) {
        var processor = application.getBean(LedgerProcessors.class).all().get(0);
        long last = ledger.call(new ListEvents(0L, 1)).size() - 1;
        await().atMost(PATIENCE).until(() -> processor.processingStatus().values().stream()
                .filter(EventTrackerStatus::isCaughtUp)
                .anyMatch(status -> status.getCurrentPosition().orElse(-1) == last));
    }

    private static void awaitHealth(ConfigurableApplicationContext application, String status, String detail) {
        await().atMost(PATIENCE)
                .untilAsserted(
                        () -> assertThat(health(application)).startsWith(status).contains(detail));
    }

    private static String health(ConfigurableApplicationContext application) {
        return application
                .getBean("ledgerHealthIndicator", HealthIndicator.class)
                .health()
                .toString();
    }
}
