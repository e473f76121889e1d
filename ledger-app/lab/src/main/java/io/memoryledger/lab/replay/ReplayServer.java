package io.memoryledger.lab.replay;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.lab.realmem.Indexing;
import io.memoryledger.web.http.HttpOptions;
import io.memoryledger.web.http.LedgerServer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;

/** A real server on a free port, which is called over HTTP and can be restarted on the same data. */
final class ReplayServer implements Ledger, AutoCloseable {
    private final NodeSettings settings;
    private final Timings timings;
    private Running running;

    private record Running(LedgerNode node, LedgerServer server, Ledger client) {
        static Running start(NodeSettings settings) {
            LedgerNode node = LedgerNode.open(settings.withMeters(new SimpleMeterRegistry()));
            try {
                LedgerServer server = LedgerServer.start(node, HttpOptions.ANY_PORT);
                return new Running(
                        node,
                        server,
                        LedgerClient.of(
                                server.url(), node.keys().read("admin.key").orElseThrow()));
            } catch (RuntimeException e) {
                node.close();
                throw e;
            }
        }
    }

    ReplayServer(NodeSettings settings, Timings timings) {
        this.settings = settings;
        this.timings = timings;
        running = Running.start(settings);
    }

    @Override
    public <R> R call(Call<R> call) {
        return timings.time(call, () -> running.client().call(call));
    }

    void awaitBacklog() {
        Indexing.awaitDone(running.node(), "default");
    }

    void restart() {
        close();
        running = Running.start(settings);
    }

    @Override
    public void close() {
        running.server().close();
        running.node().close();
    }
}
