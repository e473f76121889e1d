package io.memoryledger.spring;

import static java.util.Objects.requireNonNull;

import io.memoryledger.embeddings.BundledEmbedder;
import io.memoryledger.isolated.EngineOptions;
import io.memoryledger.isolated.IsolatedEngine;
import io.memoryledger.projections.recall.Embedder;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** Starts the engine in this process, from the settings that only it has. */
final class EngineStarter {
    private static final String BUNDLED_MODEL = "io.memoryledger.embeddings.BundledEmbedder";

    private EngineStarter() {}

    static IsolatedEngine start(LedgerProperties settings, MeterRegistry meters) {
        LedgerProperties.DatabaseProperties database = settings.database();
        check(database);
        Embedder embedder = embedder(settings.embeddings());
        try {
            return IsolatedEngine.open(new EngineOptions(
                    Path.of(requireNonNull(settings.data())),
                    settings.keys() == null ? null : Path.of(settings.keys()),
                    settings.witness(),
                    database.url(),
                    database.username(),
                    database.password(),
                    database.schema(),
                    embedder,
                    meters));
        } catch (RuntimeException e) {
            String problem = String.valueOf(e.getMessage());
            throw new LedgerSettingException(
                    settingBehind(problem, settings), problem.replaceAll("(?<!\\S)--(?=[a-z])", "ledger."), e);
        }
    }

    /** With a server these would have no effect, which whoever set them does not expect. */
    static void requireUnset(LedgerProperties settings) {
        requireUnset("ledger.keys", settings.keys());
        requireUnset("ledger.witness", settings.witness());
        requireUnset("ledger.embeddings", settings.embeddings());
        requireUnset("ledger.database.url", settings.database().url());
    }

    private static void requireUnset(String setting, @Nullable Object value) {
        if (value != null) {
            throw new LedgerSettingException(setting, "it goes with ledger.data; the server at ledger.url has its own");
        }
    }

    private static void check(LedgerProperties.DatabaseProperties database) {
        if (database.url() == null && (database.username() != null || database.password() != null)) {
            throw new LedgerSettingException("ledger.database.url", "it is required with a user name or a password");
        }
        if (database.url() != null
                && (!database.url().startsWith("jdbc:postgresql:")
                        || database.url().matches("[^?]*@.*"))) {
            throw new LedgerSettingException(
                    "ledger.database.url",
                    "it must look like jdbc:postgresql://HOST/DATABASE, or be left out for H2 in the data folder");
        }
        if (!database.schema().matches("[a-z_][a-z0-9_]{0,62}")) {
            throw new LedgerSettingException(
                    "ledger.database.schema", "it must be up to 63 lower-case letters, digits and underscores");
        }
    }

    private static @Nullable Embedder embedder(LedgerProperties.@Nullable Embeddings choice) {
        boolean present = ClassUtils.isPresent(BUNDLED_MODEL, EngineStarter.class.getClassLoader());
        if (choice == LedgerProperties.Embeddings.LOCAL && !present) {
            throw new LedgerSettingException(
                    "ledger.embeddings", "local needs the dependency io.memoryledger:ledger-embeddings");
        }
        return present && choice != LedgerProperties.Embeddings.OFF ? new BundledEmbedder() : null;
    }

    /** The engine's messages name the folder or the database that is at fault. */
    private static String settingBehind(String problem, LedgerProperties settings) {
        if (names(problem, settings.keys())) {
            return "ledger.keys";
        }
        if (names(problem, settings.witness())) {
            return "ledger.witness";
        }
        return settings.database().url() != null && problem.startsWith("the database")
                ? "ledger.database"
                : "ledger.data";
    }

    private static boolean names(String problem, @Nullable String place) {
        return place != null && problem.contains(place.replaceFirst("[?].*", ""));
    }
}
