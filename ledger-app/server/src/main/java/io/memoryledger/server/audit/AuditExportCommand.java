package io.memoryledger.server.audit;

import io.memoryledger.api.Json;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.server.cli.ClientOptions;
import io.memoryledger.server.cli.OutputFile;
import io.memoryledger.server.cli.Terminal;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code ledger audit export}. */
@CommandLine.Command(sortOptions = false, abbreviateSynopsis = true, footer = "%nTakes a key with audit.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class AuditExportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            required = true,
            description = "Required. The file to write, readable by you only.")
    private Path out;

    @Option(names = "--with-text", description = "Include users' text. Reading it is recorded in the log.")
    private boolean withText;

    @Mixin
    private ClientOptions options;

    @Override
    public Integer call() throws IOException {
        AuditExport export = new AuditExport(options.client(), withText);
        Checkpoint checkpoint = OutputFile.writeWhole(out, draft -> {
            try (Writer lines = Files.newBufferedWriter(draft)) {
                return export.writeTo(lines);
            }
        });
        spec.commandLine()
                .getOut()
                .println(Terminal.line(
                        options.json()
                                ? Json.STRICT
                                        .createObjectNode()
                                        .put("origin", checkpoint.origin())
                                        .put("events", checkpoint.size())
                                        .put("root", checkpoint.root().base64())
                                        .toString()
                                : "Exported " + checkpoint.size() + " events of " + checkpoint.origin() + " to " + out
                                        + "."));
        return 0;
    }
}
