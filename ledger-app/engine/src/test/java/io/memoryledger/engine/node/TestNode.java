package io.memoryledger.engine.node;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.model.IssuedKey;
import java.nio.file.Path;
import java.util.UUID;

/** A node for tests, with its first keys at hand. One can serve many tests, each with a tenant of its own. */
public final class TestNode implements AutoCloseable {
    private final NodeSettings settings;
    private LedgerNode node;

    public TestNode(NodeSettings settings) {
        this.settings = settings;
        node = LedgerNode.open(settings);
    }

    /** On H2, with embeddings off. */
    public static TestNode in(Path folder) {
        return new TestNode(NodeSettings.in(folder));
    }

    public LedgerNode node() {
        return node;
    }

    public NodeSettings settings() {
        return settings;
    }

    /** The secret in {@code operator.key}, {@code admin.key} or {@code agent.key}, by its first word. */
    public String key(String name) {
        return node.keys().read(name + ".key").orElseThrow();
    }

    /** It goes on working after a restart. */
    public Ledger as(String secret) {
        return new Ledger() {
            @Override
            public <R> R call(Call<R> call) {
                return node.as(secret).call(call);
            }
        };
    }

    /** Every permission on the tenant {@code default}. */
    public Ledger admin() {
        return as(key("admin"));
    }

    /** Creates a tenant; the reply has its id and a key with every permission. */
    public IssuedKey newTenant() {
        return as(key("operator")).call(new CreateTenant("tenant-" + UUID.randomUUID()));
    }

    public void restart() {
        restartAfter(() -> {});
    }

    /** Stops the node, does something while it is stopped, and starts it again. */
    public void restartAfter(Runnable whileStopped) {
        node.close();
        whileStopped.run();
        node = LedgerNode.open(settings);
    }

    @Override
    public void close() {
        node.close();
    }
}
