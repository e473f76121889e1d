package io.memoryledger.server.audit;

import io.memoryledger.api.Json;
import io.memoryledger.engine.check.LedgerCheck;
import io.memoryledger.server.cli.Terminal;
import io.memoryledger.server.storage.StorageOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code ledger check}. */
@CommandLine.Command(sortOptions = false, abbreviateSynopsis = true)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class CheckCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Mixin
    private StorageOptions storage;

    @Override
    public Integer call() throws IOException {
        LedgerCheck.Report report = LedgerCheck.run(storage.settings());
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(Terminal.line(Json.STRICT.writeValueAsString(report)));
        } else {
            report.differences().stream().map(Terminal::line).forEach(out::println);
            out.println(
                    "Tenants: " + report.tenants() + ". Events: " + report.events() + ". "
                            + (report.differences().isEmpty()
                                    ? "Nothing differs."
                                    : "'ledger rebuild' mends snapshots, indexes and stored hashes. Events and content take a restore."));
        }
        return report.differences().isEmpty() ? 0 : 1;
    }
}
