package io.memoryledger.isolated;

import io.memoryledger.projections.recall.Embedder;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How to set the engine up. Whatever is null takes the engine's default.
 *
 * @param witness a folder, or the JDBC URL of a second PostgreSQL database
 * @param jdbcUrl PostgreSQL, in place of H2 in the data folder
 * @param schema the PostgreSQL schema for the ledger's tables, which is created if it is missing
 * @param embedder without one, recall goes by words alone
 */
public record EngineOptions(
        Path data,
        @Nullable Path keys,
        @Nullable String witness,
        @Nullable String jdbcUrl,
        @Nullable String user,
        @Nullable String password,
        String schema,
        @Nullable Embedder embedder,
        MeterRegistry meters) {
    /** Leaves the password, and a URL that may hold one, out of logs. */
    @Override
    public String toString() {
        return "EngineOptions[" + data + "]";
    }
}
