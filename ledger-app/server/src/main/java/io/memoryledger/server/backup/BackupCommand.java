package io.memoryledger.server.backup;

import io.memoryledger.api.Json;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.engine.backup.Backup;
import io.memoryledger.engine.backup.BackupFile;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.server.cli.ClientOptions;
import io.memoryledger.server.cli.OutputFile;
import io.memoryledger.server.cli.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code ledger backup}. */
@CommandLine.Command(sortOptions = false, abbreviateSynopsis = true, footer = "%nTakes the operator's key.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class BackupCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--out", paramLabel = "FILE", required = true, description = "Required. The file to write.")
    private Path out;

    @Mixin
    private ClientOptions options;

    @Override
    public Integer call() throws IOException {
        LedgerClient client = options.client().withTimeout(Duration.ofMinutes(30));
        long bytes = OutputFile.writeWhole(out, draft -> {
            try (InputStream backup = client.download(Backup.PATH);
                    OutputStream file = Files.newOutputStream(draft)) {
                backup.transferTo(file);
            } catch (IOException e) {
                throw new IOException(
                        "the backup broke off (" + e.getMessage()
                                + "), and nothing was written; if the server failed, its log says why",
                        e);
            }
            try {
                BackupFile.open(draft);
            } catch (StorageException e) {
                throw new IOException("the server broke the backup off, and its log says why; nothing was written", e);
            }
            return Files.size(draft);
        });
        spec.commandLine()
                .getOut()
                .println(
                        Terminal.line(
                                options.json()
                                        ? Json.STRICT.writeValueAsString(Map.of("file", out.toString(), "bytes", bytes))
                                        : "Wrote " + out + " (" + bytes
                                                + " bytes). To restore it you need the server's keys folder and its witness; keep both apart from it."));
        return 0;
    }
}
