package io.memoryledger.server.storage;

import io.memoryledger.api.Limit;
import io.memoryledger.core.input.Limits;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.NodeTuning;
import io.memoryledger.engine.store.Login;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags of every command that opens the ledger itself. Use it as a picocli {@code @Mixin}. */
public final class StorageOptions {
    @Option(names = "--data", paramLabel = "DIR", description = "This node's folder (default: ./ledger-data).")
    private Path data = Path.of("ledger-data");

    @Option(
            names = {"--database", "--spring.datasource.url"},
            paramLabel = "JDBC_URL",
            description = "The database (default: H2 in the data folder).")
    private @Nullable String database;

    @Option(names = "--keys", paramLabel = "DIR", description = "The folder of keys and secrets (default: DIR/keys).")
    private @Nullable Path keys;

    @Option(
            names = "--witness",
            paramLabel = "DIR|JDBC_URL",
            description =
                    "The folder or second PostgreSQL database with a copy of every event, and signed checkpoints (default: DIR/witness).")
    private @Nullable String witness;

    @Mixin
    private EmbeddingOptions embeddings = new EmbeddingOptions();

    @Option(
            names = "--limit",
            paramLabel = "NAME=VALUE",
            converter = {LimitName.class, Positive.class},
            description = "Sets a limit, such as batch=500. Can be repeated.")
    private Map<Limit, Integer> limits = new EnumMap<>(Limit.class);

    @Option(
            names = "--hold-timeout",
            paramLabel = "SECONDS",
            converter = Positive.class,
            description = "How long a silent node may keep a tenant locked in PostgreSQL (default: 15).")
    private @Nullable Integer holdSeconds;

    @Option(names = "--spring.datasource.username", hidden = true)
    private @Nullable String user;

    @Option(names = "--spring.datasource.password", hidden = true)
    private @Nullable String password;

    public NodeSettings settings() {
        NodeSettings settings =
                NodeSettings.in(data).withEmbeddings(embeddings.source()).withLimits(new Limits(Map.copyOf(limits)));
        settings = keys == null ? settings : settings.withKeys(keys);
        settings = holdSeconds == null
                ? settings
                : settings.withTuning(NodeTuning.DEFAULT.withHoldTimeout(Duration.ofSeconds(holdSeconds)));
        settings = witness == null ? settings : withWitness(settings, witness);
        String url = setting(database, "spring.datasource.url");
        if (url == null) {
            return settings;
        }
        String migrator = setting(null, "spring.flyway.user");
        settings = migrator == null
                ? settings
                : settings.withMigrator(new Login(migrator, setting(null, "spring.flyway.password")));
        return settings.withDatabase(url)
                .withLogin(new Login(
                        setting(user, "spring.datasource.username"), setting(password, "spring.datasource.password")));
    }

    /** Anything like a URL is taken for one, or a mistyped URL would become a folder of this node's own. */
    private static NodeSettings withWitness(NodeSettings settings, String place) {
        return place.matches("(?is)\\s*jdbc:.*|.*://.*")
                ? settings.withWitnessDatabase(
                        place.strip(),
                        new Login(setting(null, "ledger.witness.username"), setting(null, "ledger.witness.password")))
                : settings.withWitness(Path.of(place));
    }

    /** In Spring's order: the flag, the system property, the environment variable. */
    private static @Nullable String setting(@Nullable String flag, String name) {
        return flag != null
                ? flag
                : System.getProperty(
                        name, System.getenv(name.toUpperCase(Locale.ROOT).replace('.', '_')));
    }

    static final class LimitName implements ITypeConverter<Limit> {
        @Override
        public Limit convert(String name) {
            String wanted = name.replace('-', '_');
            if (Limit.IMPORT_BYTES.wire().equalsIgnoreCase(wanted)) {
                throw new TypeConversionException(
                        "the server never sees an import's file; give 'import' its --max-bytes");
            }
            Set<Limit> own = EnumSet.complementOf(EnumSet.of(Limit.IMPORT_BYTES));
            return own.stream()
                    .filter(limit -> limit.wire().equalsIgnoreCase(wanted))
                    .findFirst()
                    .orElseThrow(() -> new TypeConversionException(
                            "the limits are " + own.stream().map(Limit::wire).collect(Collectors.joining(", "))));
        }
    }

    static final class Positive implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String value) {
            if (!value.matches("[1-9][0-9]{0,9}") || Long.parseLong(value) > Integer.MAX_VALUE) {
                throw new TypeConversionException("expected a whole number from 1 to " + Integer.MAX_VALUE);
            }
            return Integer.valueOf(value);
        }
    }
}
