package io.memoryledger.lab.trial;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.Permission;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.Recall;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.TenantReader;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.fixtures.MovableClock;
import io.memoryledger.lab.realmem.Indexing;
import io.memoryledger.server.storage.EmbeddingOptions;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.springframework.util.FileSystemUtils;

/** A real ledger in a temporary folder, with a clock that the trial moves. */
final class TrialLedger implements AutoCloseable {
    private final MovableClock clock = new MovableClock();
    private final TrialGateway gateway = new TrialGateway();
    private final NodeSettings settings;
    private LedgerNode node;
    private int tenants;

    TrialLedger(String embeddings) throws IOException {
        settings = NodeSettings.in(Files.createTempDirectory("ledger-trial"))
                .withClock(clock)
                .withModel(gateway.endpoint())
                .withEmbeddings(EmbeddingOptions.parse(embeddings, null));
        node = LedgerNode.open(settings);
    }

    /** Closes the ledger, and opens it from its files a week later. */
    void restart() {
        gateway.stopServer();
        node.close();
        clock.advance(Duration.ofDays(7));
        node = LedgerNode.open(settings.withMeters(new SimpleMeterRegistry()));
    }

    /** Longer than the hour in which an incident takes a new session's writes to be part of the last one. */
    void pauseBetweenConversations() {
        clock.advance(Duration.ofHours(2));
    }

    Plot newTenant() {
        String id = "trial-" + ++tenants;
        String admin = node.as(node.keys().read("operator.key").orElseThrow())
                .call(new CreateTenant(id))
                .key();
        List<Permission> permissions =
                List.of(Permission.INGEST, Permission.VOUCH, Permission.CAPTURE, Permission.RECALL, Permission.ACT);
        String host =
                node.as(admin).call(new CreateKey("host", permissions, null)).key();
        TrialGateway.Door door = gateway.new Door(host, () -> {
            clock.advance(Duration.ofSeconds(1));
            Indexing.awaitDone(node, id);
            return node;
        });
        return new Plot(as(id, host), door, as(id, admin), new TenantReader() {
            @Override
            public <T> T read(Function<LedgerView, T> question) {
                return node.tenant(id).read(question);
            }
        });
    }

    @Override
    public void close() throws IOException {
        gateway.close();
        node.close();
        FileSystemUtils.deleteRecursively(settings.data());
    }

    /** Each call takes a second, so that what is newest never depends on the machine's speed. */
    private Ledger as(String tenant, String key) {
        return new Ledger() {
            @Override
            public <R> R call(Call<R> call) {
                clock.advance(Duration.ofSeconds(1));
                if (call instanceof Recall) {
                    Indexing.awaitDone(node, tenant);
                }
                return node.as(key).call(call);
            }
        };
    }

    /**
     * One tenant, across restarts.
     *
     * @param gateway with the host's key
     * @param staff the reviewer and the responder
     * @param observer for measuring, which leaves no events
     */
    record Plot(Ledger host, TrialGateway.Door gateway, Ledger staff, TenantReader observer) {}
}
