package io.memoryledger.server.backup;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.axon.LedgerConnector;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.model.Items;
import io.memoryledger.engine.backup.Restore;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.witness.TestInstallation;
import io.memoryledger.engine.witness.TestTenant;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.axonframework.config.Configuration;
import org.axonframework.config.Configurer;
import org.axonframework.config.DefaultConfigurer;
import org.axonframework.eventhandling.EventHandler;
import org.axonframework.eventhandling.SequenceNumber;
import org.axonframework.eventhandling.tokenstore.TokenStore;
import org.axonframework.eventhandling.tokenstore.inmemory.InMemoryTokenStore;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.FileSystemUtils;

/** An application's event processor keeps its token while the ledger is restored under it. */
class ProcessorAcrossRestoreTest {
    private final TokenStore tokens = new InMemoryTokenStore();
    private final BlockingQueue<String> handled = new LinkedBlockingQueue<>();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itGoesOnWhereItWasUnlessEventsWereLost(boolean pooled, @TempDir Path folder) throws Exception {
        try (TestInstallation installation = new TestInstallation(folder)) {
            TestTenant client = installation.admin();
            String poison = client.note("marker-7");
            Path older = installation.backup();

            client.quarantine(Items.ofMemories(poison));
            assertHandlesFrom(0, client, pooled);

            long handledSize = client.checkpoint().size();
            installation.restore(older, TestDatabase.H2);
            assertThat(assertHandlesFrom(handledSize, client, pooled)).containsExactly(handledSize + " LedgerRestored");

            // Without the witness, the log no longer descends from the token's. It is longer, so only its origin shows
            // that.
            installation.loseDatabase(TestDatabase.H2);
            FileSystemUtils.deleteRecursively(installation.settings().witness());
            Restore.run(older, installation.settings(), true);
            client.notes(10);
            assertHandlesFrom(0, client, pooled);

            Path newer = installation.backup();
            long newerSize = client.checkpoint().size();
            client.notes(5);
            assertHandlesFrom(newerSize, client, pooled);
            installation.loseDatabase(TestDatabase.H2);
            FileSystemUtils.deleteRecursively(installation.settings().witness());
            Restore.run(newer, installation.settings(), true);
            assertHandlesFrom(newerSize, client, pooled);
        }
    }

    @EventHandler
    void on(Event event, @SequenceNumber long sequence) {
        handled.add(sequence + " " + event.getClass().getSimpleName());
    }

    private List<String> assertHandlesFrom(long sequence, TestTenant client, boolean pooled)
            throws InterruptedException {
        List<String> expected = client.events(sequence).stream()
                .map(event -> event.sequence() + " " + event.type())
                .toList();
        assertThat(expected).isNotEmpty();
        Configuration axon = start(client, pooled);
        try {
            for (String event : expected) {
                assertThat(handled.poll(30, SECONDS)).isEqualTo(event);
            }
        } finally {
            axon.shutdown();
        }
        assertThat(handled).isEmpty();
        return expected;
    }

    private Configuration start(TestTenant client, boolean pooled) {
        var source = new LedgerConnector(client).events();
        Configurer axon = DefaultConfigurer.defaultConfiguration(false);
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
}
