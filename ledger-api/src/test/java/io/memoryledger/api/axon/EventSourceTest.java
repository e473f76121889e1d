package io.memoryledger.api.axon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.event.AccessEvent;
import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.proof.Origin;
import io.memoryledger.api.query.ListEvents;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.axonframework.config.Configuration;
import org.axonframework.config.Configurer;
import org.axonframework.config.DefaultConfigurer;
import org.axonframework.eventhandling.EventHandler;
import org.axonframework.eventhandling.Segment;
import org.axonframework.eventhandling.SequenceNumber;
import org.axonframework.eventhandling.tokenstore.TokenStore;
import org.axonframework.eventhandling.tokenstore.inmemory.InMemoryTokenStore;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventSourceTest {
    /** A log that can be swapped for a restored one. Its pages hold two events. */
    private static final class Log implements Ledger {
        private List<Event> events = List.of();
        private String origin = "first";

        synchronized void become(String log, int kept, Event... more) {
            this.origin = originOf(log);
            events = Stream.concat(events.stream().limit(kept), Stream.of(more)).toList();
        }

        @Override
        @SuppressWarnings("unchecked")
        public synchronized <R> R call(Call<R> call) {
            int from = ((ListEvents) call).from().intValue();
            List<ListEvents.Entry> page = IntStream.range(from, Math.min(from + 2, events.size()))
                    .mapToObj(i -> Leaf.of(new RecordedEvent("acme", i, Instant.EPOCH, "key", events.get(i)), null))
                    .map(leaf -> new ListEvents.Entry(
                            leaf.sequence(),
                            leaf.type(),
                            leaf.at(),
                            leaf.actor(),
                            leaf.data(),
                            Base64.getEncoder().encodeToString(leaf.bytes())))
                    .toList();
            return (R) new ListEvents.EventPage(page, events.size(), origin);
        }
    }

    private final Log log = new Log();
    private final TokenStore tokens = new InMemoryTokenStore();
    private final BlockingQueue<String> handled = new LinkedBlockingQueue<>();

    @BeforeEach
    void fiveEvents() {
        log.become("first", 0, new AccessEvent.TenantCreated("first"), named("b"), named("c"), named("d"), named("e"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aProcessorSkipsNothingAcrossRestoresWhetherItIsRunningOrStopped(boolean pooled) throws InterruptedException {
        Configuration running = start(pooled);
        try {
            assertHandled("0 TenantCreated", "1 b", "2 c", "3 d", "4 e");
            log.become("second", 3, restored("second"), named("x"));
            assertHandled("3 LedgerRestored", "4 x");
        } finally {
            running.shutdown();
        }
        log.become("third", 4, restored("third"), named("y"), named("z"));
        Configuration restarted = start(pooled);
        try {
            assertHandled("4 LedgerRestored", "5 y", "6 z");
        } finally {
            restarted.shutdown();
        }
    }

    @Test
    void aReaderThatWasBehindTheBackupGoesOnWhereItWas() {
        log.become("second", 4, restored("second"));
        assertThat(nextAfter(new LedgerToken(originOf("first"), 1))).isEqualTo(2);
    }

    @Test
    void aLogThatNoRestoreTiesToTheTokenIsReadFromItsStart() {
        log.become("third", 3, restored("third"), named("x"), named("y"));
        assertThat(nextAfter(new LedgerToken(originOf("second"), 4))).isZero();
    }

    @Test
    void aLogThatShrankUnderTheSameOriginStopsTheReader() {
        assertThatThrownBy(() -> nextAfter(new LedgerToken(originOf("first"), 7)))
                .hasMessageContaining("rolled back");
    }

    @Test
    void segmentsThatStoppedOnEitherSideOfARestoreGetEveryEventAgain() throws InterruptedException {
        log.become("second", 3, restored("second"), named("x"));
        tokens.initializeTokenSegments("reader", 2, new LedgerToken(originOf("first"), 4));
        int idle = Segment.computeSegment(0, 0, 1).matches("acme") ? 1 : 0;
        tokens.storeToken(new LedgerToken(originOf("second"), 4), "reader", idle);
        Configuration axon = start(true);
        try {
            assertHandled("0 TenantCreated", "1 b", "2 c", "3 LedgerRestored", "4 x");
        } finally {
            axon.shutdown();
        }
    }

    @EventHandler
    void on(Event event, @SequenceNumber long sequence) {
        handled.add(sequence + " "
                + (event instanceof AccessEvent.KeyRevoked revoked
                        ? revoked.key()
                        : event.getClass().getSimpleName()));
    }

    private long nextAfter(LedgerToken token) {
        return LedgerToken.of(new EventCursor(log, token).next().get(0).trackingToken())
                .sequence();
    }

    private void assertHandled(String... expected) throws InterruptedException {
        for (String event : expected) {
            assertThat(handled.poll(30, TimeUnit.SECONDS)).isEqualTo(event);
        }
    }

    private Configuration start(boolean pooled) {
        Configurer axon = DefaultConfigurer.defaultConfiguration(false);
        new LedgerModule(new LedgerConnector(log)).configureModule(axon);
        var source = new LedgerEventSource(log, Duration.ofMillis(10));
        var processing = axon.eventProcessing()
                .registerTokenStore(c -> tokens)
                .assignHandlerTypesMatching("reader", type -> true)
                .registerEventHandler(c -> this);
        if (pooled) {
            processing.registerPooledStreamingEventProcessor(
                    "reader", c -> source, (c, builder) -> builder.initialSegmentCount(1));
        } else {
            processing.registerTrackingEventProcessor("reader", c -> source);
        }
        return axon.start();
    }

    private static Event named(String name) {
        return new AccessEvent.KeyRevoked(name);
    }

    private static Event restored(String log) {
        return new AuditEvent.LedgerRestored(log, "not read", 1L, List.of());
    }

    private static String originOf(String log) {
        return new Origin("acme", log).format();
    }
}
