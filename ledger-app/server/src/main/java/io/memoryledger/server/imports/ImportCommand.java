package io.memoryledger.server.imports;

import io.memoryledger.api.Json;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.server.cli.ClientOptions;
import io.memoryledger.server.cli.Progress;
import io.memoryledger.server.cli.TablePrinter;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
@Command(
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = "%nTakes a key with ingest, and for conversations also capture.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ImportCommand implements Callable<Integer> {
    private static final int MOST_USERS_NAMED = 20;

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "FILE",
            description =
                    "mem0's JSON, an MCP knowledge graph, Markdown, ChatGPT's or Claude's conversations.json, a Letta"
                            + " agent file, or what 'ledger export' wrote.")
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
        ConversationImport conversations = new ConversationImport(ledger, subject, summary.format());
        if (summary.messages() > 0
                && !ledger.call(new GetCaller())
                        .permissions()
                        .containsAll(List.of(Permission.INGEST, Permission.CAPTURE))) {
            throw RefusalCode.FORBIDDEN.because("importing conversations takes a key with ingest and capture");
        }
        FileImport.Totals ofNotes;
        long steps = dryRun ? summary.notes() : 2 * summary.notes() + summary.messages();
        try (ProgressBar bar = Progress.bar(dryRun ? "Checking" : "Importing", steps, err)) {
            ofNotes = dryRun ? transfer.count(bar::step) : transfer.store(bar::step);
            if (!dryRun && summary.messages() > 0) {
                notes.read(note -> {}, conversation -> {
                    conversations.send(conversation);
                    conversation.parts().forEach(part -> bar.stepBy(part.size()));
                });
            }
        }
        FileImport.Totals totals =
                ofNotes.plus(dryRun ? new FileImport.Totals(summary.messages(), 0, 0) : conversations.totals());

        PrintWriter out = spec.commandLine().getOut();
        if (options.json()) {
            out.println(Json.STRICT.writeValueAsString(totals));
        } else {
            out.println("The file is " + summary.format().description()
                    + (dryRun ? ". Dry run: nothing was stored." : "."));
            out.print(TablePrinter.of(Json.STRICT.valueToTree(totals)));
        }
        PrintWriter remarks = options.json() ? err : out;
        if (summary.messages() > 0) {
            remarks.println(
                    dryRun
                            ? "A dry run counts all " + summary.messages() + " messages as new."
                            : "Memories made of the messages: " + conversations.memories());
        }
        Stream.concat(
                        Stream.of("--source " + transfer.source()).filter(source -> !dryRun && ofNotes.imported() > 0),
                        conversations.selector().stream())
                .forEach(roots -> remarks.println(
                        "To take this import back: ledger incident open " + roots + " --reason REASON"));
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
