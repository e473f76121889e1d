package io.memoryledger.isolated.inside;

import io.memoryledger.engine.index.EmbeddingSource;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.store.Login;
import io.memoryledger.isolated.EngineOptions;
import io.memoryledger.isolated.IsolatedEngine;
import java.nio.file.Path;
import java.util.function.Function;

/** Turns options into the engine's settings, and opens it. */
public final class EngineOpener implements Function<EngineOptions, IsolatedEngine> {
    @Override
    public IsolatedEngine apply(EngineOptions options) {
        registerDrivers();
        NodeSettings settings = NodeSettings.in(options.data()).withMeters(options.meters());
        if (options.keys() != null) {
            settings = settings.withKeys(options.keys());
        }
        if (options.witness() != null) {
            // Anything like a URL is taken for one, or a mistyped URL would become a folder.
            settings = options.witness().matches("(?is)jdbc:.*|.*://.*")
                    ? settings.withWitnessDatabase(options.witness(), Login.IN_URL)
                    : settings.withWitness(Path.of(options.witness()));
        }
        if (options.embedder() != null) {
            settings = settings.withEmbeddings(EmbeddingSource.of(options.embedder()));
        }
        if (options.jdbcUrl() != null) {
            Login login = new Login(options.user(), options.password());
            settings = settings.withDatabase(OwnSchema.urlFor(options.jdbcUrl(), login, options.schema()))
                    .withLogin(login);
        }
        return new RunningEngine(LedgerNode.open(settings));
    }

    /**
     * A driver registers itself when its class is initialised. The JDK shows each caller only the drivers of its own
     * class loader, so the application does not get these.
     */
    private static void registerDrivers() {
        try {
            Class.forName("org.h2.Driver");
            Class.forName("org.postgresql.Driver");
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("The engine's JDBC drivers are missing", e);
        }
    }
}
