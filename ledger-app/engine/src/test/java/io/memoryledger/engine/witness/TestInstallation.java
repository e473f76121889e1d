package io.memoryledger.engine.witness;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.core.job.JobTiming;
import io.memoryledger.engine.backup.Backup;
import io.memoryledger.engine.backup.Restore;
import io.memoryledger.engine.backup.RestoredTenant;
import io.memoryledger.engine.check.LedgerCheck;
import io.memoryledger.engine.model.ModelEndpoint;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.TestDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** A ledger whose data, keys and witness lie in three folders, as an operator would keep them. */
public final class TestInstallation implements AutoCloseable {
    private final Path root;
    private Clock clock = Clock.systemUTC();
    private NodeSettings settings;
    private LedgerNode node;

    public TestInstallation(Path root) {
        this(root, TestDatabase.H2);
    }

    public TestInstallation(Path root, TestDatabase database) {
        this.root = root;
        loseDatabase(database);
    }

    public static void copy(Path from, Path to) throws IOException {
        FileSystemUtils.deleteRecursively(to);
        FileSystemUtils.copyRecursively(from, to);
    }

    static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    /** Call it before the start. */
    public TestInstallation withClock(Clock value) {
        clock = value;
        settings = settings.withClock(value);
        return this;
    }

    /** Call it before the start. It lasts until the database is lost. */
    public TestInstallation withModel(URI url) {
        settings = settings.withModel(new ModelEndpoint(url, null))
                .withJobTiming(new JobTiming(Duration.ofSeconds(30), Duration.ZERO));
        return this;
    }

    public NodeSettings settings() {
        return settings;
    }

    /** Starts it if it is stopped. */
    public LedgerNode node() {
        if (node == null) {
            node = LedgerNode.open(settings);
        }
        return node;
    }

    public TestTenant as(String secret) {
        return new TestTenant(new Ledger() {
            @Override
            public <R> R call(Call<R> call) {
                return node().as(secret).call(call);
            }
        });
    }

    public TestTenant admin() {
        return as(node().keys().read("admin.key").orElseThrow());
    }

    public TestTenant newTenant(String id) {
        return as(node().dispatch(Caller.OPERATOR, new CreateTenant(id)).reply().key());
    }

    public Path backup() throws IOException {
        Path file = Files.createTempFile(root, "ledger", ".backup");
        try (OutputStream out = Files.newOutputStream(file)) {
            new Backup(node()).writeTo(out);
        }
        return file;
    }

    /** Stops it, and goes on with an empty data folder and database. */
    public void loseDatabase(TestDatabase next) {
        close();
        settings = next.settings(root.resolve("data-" + UUID.randomUUID()))
                .withClock(clock)
                .withKeys(root.resolve("keys"))
                .withWitness(root.resolve("witness"));
    }

    /** Loses the database, and restores the backup into a new one. */
    public Map<String, RestoredTenant> restore(Path backup, TestDatabase into) throws IOException {
        loseDatabase(into);
        return Restore.run(backup, settings, false).stream()
                .collect(Collectors.toMap(RestoredTenant::tenant, Function.identity()));
    }

    /** Stops it, and lists what {@code check} finds. */
    public List<String> differences() throws IOException {
        close();
        return LedgerCheck.run(settings).differences();
    }

    @Override
    public void close() {
        if (node != null) {
            node.close();
            node = null;
        }
    }
}
