package io.memoryledger.engine.node;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.core.input.Limits;
import io.memoryledger.core.job.JobTiming;
import io.memoryledger.engine.index.EmbeddingSource;
import io.memoryledger.engine.model.ModelEndpoint;
import io.memoryledger.engine.store.DatabaseSettings;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.Login;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.engine.store.WitnessPlace;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** How a node is set up. It is immutable: each {@code with} method returns a changed copy. */
public final class NodeSettings implements Cloneable {
    private final Path data;
    private Path keys;
    private @Nullable Path witness;
    private @Nullable String witnessDatabase;
    private Login witnessLogin = Login.IN_URL;
    private @Nullable String database;
    private Login login = Login.IN_URL;
    private @Nullable Login migrator;
    private EmbeddingSource embeddings = EmbeddingSource.OFF;
    private @Nullable ModelEndpoint model;
    private JobTiming jobTiming = JobTiming.DEFAULT;
    private Limits limits = Limits.DEFAULT;
    private NodeTuning tuning = NodeTuning.DEFAULT;
    private Clock clock = Clock.systemUTC();
    private MeterRegistry meters = new SimpleMeterRegistry();
    private UnaryOperator<DataSource> dataSourceWrapper = UnaryOperator.identity();

    private NodeSettings(Path data) {
        this.data = data;
        keys = data.resolve("keys");
    }

    /** Everything in one folder, on H2, with embeddings off. */
    public static NodeSettings in(Path data) {
        return new NodeSettings(data.toAbsolutePath().normalize());
    }

    public Path data() {
        return data;
    }

    public Path keys() {
        return keys;
    }

    /** Where a first start or a restore puts the keys that it issues: among the node's data, if need be. */
    public Path issuedKeys() {
        return new KeyFolder(keys).isReadOnly() ? data.resolve("issued-keys") : keys;
    }

    /** The witness's folder, unless it is in a database. */
    public Path witness() {
        return requireNonNullElse(witness, data.resolve("witness"));
    }

    public WitnessPlace witnessPlace() {
        if (witnessDatabase == null) {
            return new WitnessPlace.InFolder(witness(), witness != null);
        }
        if (witnessDatabase.equals(database)) {
            throw new StorageException("--witness must be another database than --database, to outlive its loss");
        }
        return new WitnessPlace.InDatabase(new DatabaseSettings(
                witnessDatabase, witnessLogin, null, false, tuning.holdTimeout(), UnaryOperator.identity()));
    }

    public EmbeddingSource embeddings() {
        return embeddings;
    }

    public Optional<ModelEndpoint> model() {
        return Optional.ofNullable(model);
    }

    public JobTiming jobTiming() {
        return jobTiming;
    }

    public Limits limits() {
        return limits;
    }

    public NodeTuning tuning() {
        return tuning;
    }

    public Clock clock() {
        return clock;
    }

    public MeterRegistry meters() {
        return meters;
    }

    /** The database that was given, or else H2 in the data folder. */
    public DatabaseSettings database() {
        if (database == null && data.toString().contains(";")) {
            throw new StorageException(
                    "the data folder " + data + " is not usable: H2 cannot open a path with a semicolon in it");
        }
        String url = requireNonNullElse(database, "jdbc:h2:file:" + data.resolve("ledger"));
        return new DatabaseSettings(url, login, migrator, database == null, tuning.holdTimeout(), dataSourceWrapper);
    }

    public NodeSettings withKeys(Path folder) {
        return with(copy -> copy.keys = folder.toAbsolutePath());
    }

    public NodeSettings withWitness(Path folder) {
        return with(copy -> {
            copy.witness = folder.toAbsolutePath();
            copy.witnessDatabase = null;
        });
    }

    /** Keeps the witness in a second PostgreSQL database, so that nodes need no shared folder. */
    public NodeSettings withWitnessDatabase(String jdbcUrl, Login user) {
        return with(copy -> {
            copy.witnessDatabase = jdbcUrl;
            copy.witnessLogin = user;
        });
    }

    /** A database that other nodes may share. */
    public NodeSettings withDatabase(String jdbcUrl) {
        return with(copy -> copy.database = jdbcUrl);
    }

    public NodeSettings withLogin(Login value) {
        return with(copy -> copy.login = value);
    }

    /** The user that changes the schema, where the server's own may not. */
    public NodeSettings withMigrator(Login value) {
        return with(copy -> copy.migrator = value);
    }

    public NodeSettings withEmbeddings(EmbeddingSource value) {
        return with(copy -> copy.embeddings = value);
    }

    public NodeSettings withModel(ModelEndpoint value) {
        return with(copy -> copy.model = value);
    }

    public NodeSettings withJobTiming(JobTiming value) {
        return with(copy -> copy.jobTiming = value);
    }

    public NodeSettings withLimits(Limits value) {
        return with(copy -> copy.limits = value);
    }

    public NodeSettings withTuning(NodeTuning value) {
        return with(copy -> copy.tuning = value);
    }

    public NodeSettings withClock(Clock value) {
        return with(copy -> copy.clock = value);
    }

    public NodeSettings withMeters(MeterRegistry value) {
        return with(copy -> copy.meters = value);
    }

    /** Wraps the connection pool, to trace calls or make them fail. Migrations do not pass through it. */
    public NodeSettings withDataSourceWrapper(UnaryOperator<DataSource> value) {
        return with(copy -> copy.dataSourceWrapper = value);
    }

    private NodeSettings with(Consumer<NodeSettings> change) {
        try {
            NodeSettings copy = (NodeSettings) super.clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
