package io.memoryledger.isolated;

import io.memoryledger.api.Ledger;
import java.util.Optional;
import java.util.function.Function;

/** A whole ledger in this process, which shares no database driver, pool, migration or transaction with its host. */
public interface IsolatedEngine extends AutoCloseable {
    /** Opens the ledger, or makes a new one. A failure's message says what could not be used. */
    @SuppressWarnings("unchecked") // The class is this module's own.
    static IsolatedEngine open(EngineOptions options) {
        try {
            Class<?> opener = EngineClassLoader.shared().loadClass(EngineClassLoader.INSIDE + "EngineOpener");
            return ((Function<EngineOptions, IsolatedEngine>)
                            opener.getConstructor().newInstance())
                    .apply(options);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The engine is missing from ledger-isolated-engine", e);
        }
    }

    /** The ledger as one key sees it. */
    Ledger as(String key);

    /** The key that the first start wrote to {@code admin.key}, if that file is still there. */
    Optional<String> adminKey();

    @Override
    void close();
}
