package io.memoryledger.server.imports;

import io.memoryledger.api.Json;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.query.ListMemories;
import io.memoryledger.server.cli.ClientOptions;
import io.memoryledger.server.cli.OutputFile;
import io.memoryledger.server.cli.Terminal;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code ledger export}: a subject's active memories as JSON Lines, which {@code import} reads. */
@Command(sortOptions = false, abbreviateSynopsis = true, footer = "%nTakes a key with audit.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ExportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--subject",
            paramLabel = "SUBJECT",
            required = true,
            description = "Required. Whose memories to write.")
    private String subject;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Write this file, readable by you only. Default: standard output.")
    private @Nullable Path out;

    @Mixin
    private ClientOptions options;

    @Override
    public Integer call() throws IOException {
        Ledger ledger = options.client();
        long written = out == null ? write(ledger, spec.commandLine().getOut()) : writeWhole(ledger, out);
        spec.commandLine().getErr().println("Active memories exported: " + written);
        return ExitCode.OK;
    }

    private long writeWhole(Ledger ledger, Path file) throws IOException {
        return OutputFile.writeWhole(file, draft -> {
            try (Writer lines = Files.newBufferedWriter(draft)) {
                return write(ledger, lines);
            }
        });
    }

    private long write(Ledger ledger, Writer lines) throws IOException {
        long written = 0;
        String cursor = null;
        do {
            ListMemories.MemoryPage page = ledger.call(new ListMemories(subject, Status.ACTIVE, null, null, cursor));
            for (Memory memory : page.memories()) {
                lines.write(Terminal.line(Json.STRICT.writeValueAsString(memory)) + "\n");
                written++;
            }
            cursor = page.next();
        } while (cursor != null);
        return written;
    }
}
