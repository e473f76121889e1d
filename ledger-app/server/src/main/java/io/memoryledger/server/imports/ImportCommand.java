package io.memoryledger.server.imports;

import io.memoryledger.api.Json;
import io.memoryledger.api.Ledger;
import io.memoryledger.server.cli.ClientOptions;
import io.memoryledger.server.cli.Progress;
import io.memoryledger.server.cli.TablePrinter;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code ledger import}. The whole file is checked, here and by the server, before any of it is stored. */
@Command(sortOptions = false, abbreviateSynopsis = true, footer = "%nTakes a key with ingest.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ImportCommand implements Callable<Integer> {
    private static final int MOST_USERS_NAMED = 20;

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "FILE",
            description = "mem0's JSON, an MCP knowledge graph, Markdown, or what 'ledger export' wrote.")
    private Path file;

    @Option(
            names = "--subject",
            paramLabel = "SUBJECT",
            required = true,
            description = "Required. Whose memories they become.")
    private String subject;

    @Option(
            names = "--user",
            paramLabel = "USER",
            description = "Take only the memories that the file gives to this user.")
    private @Nullable String user;

    @Option(names = "--dry-run", description = "Count what would happen, and store nothing.")
    private boolean dryRun;

    @Option(
            names = "--max-bytes",
            paramLabel = "N",
            defaultValue = "${env:LEDGER_IMPORT_BYTES:-" + ImportFile.MAX_BYTES + "}",
            description = "The largest file to read. Default: LEDGER_IMPORT_BYTES, or 256 MiB.")
    private long maxBytes;

    @Mixin
    private ClientOptions options;

    @Override
    public Integer call() throws IOException {
        Ledger ledger = options.client();
        PrintWriter err = spec.commandLine().getErr();
        ImportFile notes = new ImportFile(file, maxBytes);
        ImportSummary summary = notes.validate();
        checkUsers(summary);
        summary.warnings().forEach(warning -> err.println("Warning: " + warning));
        long ofNobody = summary.notes()
                - summary.users().values().stream().mapToLong(Long::longValue).sum();
        if (user == null && !summary.users().isEmpty() && ofNobody > 0) {
            err.println(
                    "Warning: " + ofNobody + " of the memories name no user, and come in too. --user leaves them out");
        }

        FileImport transfer = new FileImport(ledger, notes, summary, String.valueOf(file.getFileName()), subject, user);
        FileImport.Totals totals;
        try (ProgressBar bar =
                Progress.bar(dryRun ? "Checking" : "Importing", summary.notes() * (dryRun ? 1 : 2), err)) {
            totals = dryRun ? transfer.count(bar::step) : transfer.store(bar::step);
        }

        PrintWriter out = spec.commandLine().getOut();
        if (options.json()) {
            out.println(Json.STRICT.writeValueAsString(totals));
        } else {
            out.println("The file is " + summary.format().description()
                    + (dryRun ? ". Dry run: nothing was stored." : "."));
            out.print(TablePrinter.of(Json.STRICT.valueToTree(totals)));
        }
        if (!dryRun && totals.imported() > 0) {
            (options.json() ? err : out)
                    .println("To take this import back: ledger incident open --source " + transfer.source()
                            + " --reason REASON");
        }
        return ExitCode.OK;
    }

    private void checkUsers(ImportSummary summary) {
        Map<String, Long> users = summary.users();
        String named = users.entrySet().stream()
                        .limit(MOST_USERS_NAMED)
                        .map(entry -> "'" + entry.getKey() + "' (" + entry.getValue() + ")")
                        .collect(Collectors.joining(", "))
                + (users.size() > MOST_USERS_NAMED ? " and more" : "");
        if (user == null && users.size() > 1) {
            throw new ImportException("The file holds the memories of " + users.size() + " users: " + named
                    + ". Import one user at a time, with --user");
        }
        if (user != null && !users.containsKey(user)) {
            throw new ImportException("The file has no memories of the user '" + user + "'. It names "
                    + (users.isEmpty() ? "no user" : named));
        }
    }
}
