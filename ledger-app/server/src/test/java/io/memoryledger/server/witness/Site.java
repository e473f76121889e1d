package io.memoryledger.server.witness;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.server.Main;
import io.memoryledger.server.audit.LedgerCheck;
import io.memoryledger.server.backup.Backup;
import io.memoryledger.server.backup.Restore;
import io.memoryledger.server.backup.RestoredTenant;
import io.memoryledger.server.node.Caller;
import io.memoryledger.server.node.LedgerNode;
import io.memoryledger.server.node.NodeSettings;
import io.memoryledger.server.node.TestDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.util.FileSystemUtils;

/** A ledger whose data, keys and witness lie in three folders, as an operator would keep them. */
public final class Site implements AutoCloseable {
    private final Path root;
    private NodeSettings settings;
    private LedgerNode node;

    /** What a command did. */
    public record Ran(int status, String out, String err) {}

    public Site(Path root) {
        this(root, TestDatabase.H2);
    }

    public Site(Path root, TestDatabase database) {
        this.root = root;
        loseDatabase(database);
    }

    public static Ran run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Ran(status, out.toString(), err.toString());
    }

    public static void copy(Path from, Path to) throws IOException {
        FileSystemUtils.deleteRecursively(to);
        FileSystemUtils.copyRecursively(from, to);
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

    public Desk as(String secret) {
        return new Desk(new Ledger() {
            @Override
            public <R> R call(Call<R> call) {
                return node().as(secret).call(call);
            }
        });
    }

    public Desk admin() {
        return as(node().keys().read("admin.key").orElseThrow());
    }

    public Desk newTenant(String id) {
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
                .withKeys(root.resolve("keys"))
                .withWitness(root.resolve("witness"));
    }

    /** Loses the database, and restores the backup into a new one. */
    public Map<String, RestoredTenant> restore(Path backup, TestDatabase into) throws IOException {
        loseDatabase(into);
        return Restore.run(backup, settings, false).stream()
                .collect(Collectors.toMap(RestoredTenant::tenant, Function.identity()));
    }

    /** Runs a command with this ledger's storage flags. */
    public Ran command(Object... words) {
        List<Object> arguments = new ArrayList<>(List.of(words));
        arguments.addAll(List.of(
                "--data",
                settings.data(),
                "--keys",
                settings.keys(),
                "--witness",
                settings.witness(),
                "--embeddings",
                "off"));
        if (!settings.database().exclusive()) {
            arguments.addAll(List.of("--database", settings.database().url()));
        }
        return run(arguments.toArray());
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
