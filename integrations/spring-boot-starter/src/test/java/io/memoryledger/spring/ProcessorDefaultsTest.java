package io.memoryledger.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.Permission;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.fixtures.InMemoryTenant;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.axonframework.config.ProcessingGroup;
import org.axonframework.eventhandling.EventHandler;
import org.axonframework.eventhandling.ReplayStatus;
import org.axonframework.eventhandling.StreamingEventProcessor;
import org.axonframework.eventhandling.tokenstore.TokenStore;
import org.axonframework.eventhandling.tokenstore.jdbc.GenericTokenTableFactory;
import org.axonframework.eventhandling.tokenstore.jdbc.JdbcTokenStore;
import org.axonframework.eventhandling.tokenstore.jpa.JpaTokenStore;
import org.axonframework.serialization.jackson3.Jackson3Serializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A processor set up by properties alone, on the token stores and serializers that Axon's starter chooses. */
class ProcessorDefaultsTest {
    private static final String PROCESSOR = "axon.eventhandling.processors.cache.";

    private final InMemoryTenant tenant = new InMemoryTenant();
    private final Ledger ledger = tenant.admin();
    private final AnswerCache cache = new AnswerCache();
    private final String database = "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";

    @ProcessingGroup("cache")
    static final class AnswerCache {
        final BlockingQueue<String> dropped = new LinkedBlockingQueue<>();

        @EventHandler
        void on(IncidentEvent.MemoriesQuarantined event, ReplayStatus status) {
            dropped.add(event.memories().get(0) + (status.isReplay() ? " again" : ""));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "jdbc, xstream, tracking",
        "jdbc, xstream, pooled",
        "jdbc, jackson, tracking",
        "jdbc, jackson, pooled",
        "jdbc, jackson3, tracking",
        "jdbc, jackson3, pooled",
        "jpa, default, tracking"
    })
    void itStartsResumesAfterARestartAndIsReset(String store, String serializer, String mode) throws Exception {
        String[] settings = settings(store, serializer, mode);
        String early = TestApplication.poison(ledger, "early");
        String live;
        try (var application = TestApplication.start(List.of(ledger, cache), settings)) {
            assertThat(application.getBean(TokenStore.class))
                    .isInstanceOf(store.equals("jpa") ? JpaTokenStore.class : JdbcTokenStore.class);
            assertDropped(early + " again");
            live = TestApplication.poison(ledger, "live");
            assertDropped(live);
        }

        tenant.clock().advance(Duration.ofHours(1));
        String whileStopped = TestApplication.poison(ledger, "while-stopped");
        try (var application = TestApplication.start(List.of(ledger, cache), settings)) {
            assertDropped(whileStopped);
            StreamingEventProcessor processor =
                    application.getBean(LedgerProcessors.class).all().get(0);

            processor.shutDown();
            processor.resetTokens();
            processor.start();
            assertDropped(early + " again", live + " again", whileStopped + " again");

            processor.shutDown();
            processor.resetTokens(source -> source.createTokenAt(tenant.clock().instant()));
            processor.start();
            assertDropped(whileStopped + " again");
            assertDropped(TestApplication.poison(ledger, "last"));
        }
    }

    @Test
    void aMissingTokenTableStopsTheStart() {
        assertThatThrownBy(() -> TestApplication.start(
                        List.of(ledger, cache), settings("jdbc without tables", "xstream", "tracking")))
                .hasMessageContaining("axon.eventhandling.processors.cache: its token store cannot be read");
    }

    @Test
    void aSerializerThatCannotReadATokenStopsTheStart() {
        List<Object> beans = List.of(ledger, cache, Jackson3Serializer.builder().build());

        assertThatThrownBy(() -> TestApplication.start(beans, settings("jdbc", "jackson3", "tracking")))
                .hasMessageContaining("ReplayTokenSupport");
    }

    @Test
    void aKeyThatMayNotReadEventsStopsTheStart() {
        List<Object> beans = List.of(tenant.as(tenant.newKey(Permission.RECALL)), cache);

        assertThatThrownBy(() ->
                        TestApplication.start(beans, TestApplication.NO_DATABASE, PROCESSOR + "source=ledgerEvents"))
                .hasMessageContainingAll("ledger.key: the processor cache", "audit");
    }

    @Test
    void aMisspeltProcessorStopsTheStart() {
        assertThatThrownBy(() -> TestApplication.start(
                        List.of(ledger, cache),
                        TestApplication.NO_DATABASE,
                        "axon.eventhandling.processors.caches.source=ledgerEvents"))
                .hasMessageContainingAll("axon.eventhandling.processors.caches: no handler", "[cache]");
    }

    private String[] settings(String store, String serializer, String mode) {
        if (store.equals("jdbc")) {
            JdbcTokenStore.builder()
                    .connectionProvider(() -> DriverManager.getConnection(database, "sa", ""))
                    .serializer(Jackson3Serializer.builder().build())
                    .build()
                    .createSchema(GenericTokenTableFactory.INSTANCE);
        }
        return new String[] {
            store.equals("jpa") ? "spring.jpa.hibernate.ddl-auto=update" : TestApplication.NO_JPA,
            "spring.datasource.url=" + database,
            "spring.datasource.username=sa",
            "axon.serializer.general=" + serializer,
            "ledger.poll-interval=10ms",
            PROCESSOR + "source=ledgerEvents",
            PROCESSOR + "mode=" + mode,
            PROCESSOR + "initial-segment-count=" + (mode.equals("pooled") ? 2 : 1),
            PROCESSOR + "token-claim-interval=50"
        };
    }

    private void assertDropped(String... memories) throws InterruptedException {
        for (String memory : memories) {
            assertThat(cache.dropped.poll(60, TimeUnit.SECONDS)).isEqualTo(memory);
        }
    }
}
