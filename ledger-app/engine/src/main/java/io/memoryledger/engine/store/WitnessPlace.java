package io.memoryledger.engine.store;

import java.nio.file.Path;

/** What {@code --witness} names. Its {@code toString} holds no password. */
public sealed interface WitnessPlace {
    /** A folder, {@code chosen} unless it is the default one among the node's own data. */
    record InFolder(Path path, boolean chosen) implements WitnessPlace {
        @Override
        public String toString() {
            return path.toString();
        }
    }

    /** A PostgreSQL database other than the ledger's. */
    record InDatabase(DatabaseSettings settings) implements WitnessPlace {
        @Override
        public String toString() {
            return settings.toString();
        }
    }
}
