package io.memoryledger.server.bench.replay;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.server.http.HttpOptions;
import io.memoryledger.server.http.LedgerServer;
import io.memoryledger.server.node.LedgerNode;
import io.memoryledger.server.node.NodeSettings;
import io.memoryledger.server.recall.RecallIndexes;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;

/** A real server on a free port, which is called over HTTP and can be restarted on the same data. */
final class ReplayServer implements Ledger, AutoCloseable {
    private final NodeSettings settings;
    private final Timings timings;
    private Running running;

    private record Running(LedgerNode node, LedgerServer doors, Ledger client) {
        static Running start(NodeSettings settings) {
            LedgerNode node = LedgerNode.open(settings.withMeters(new SimpleMeterRegistry()));
            try {
                LedgerServer doors = LedgerServer.start(node, HttpOptions.ANY_PORT);
                return new Running(
                        node,
                        doors,
                        LedgerClient.of(
                                doors.url(), node.keys().read("admin.key").orElseThrow()));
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

    /** Without this, a figure would depend on how far the embedder happened to have got. */
    void awaitBacklog() {
        running.node()
                .extension(RecallIndexes.class)
                .awaitBacklog(running.node().tenant("default"));
    }

    void restart() {
        close();
        running = Running.start(settings);
    }

    @Override
    public void close() {
        running.doors().close();
        running.node().close();
    }
}
