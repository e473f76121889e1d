package io.memoryledger.server.backup;

import io.memoryledger.api.Json;
import io.memoryledger.engine.backup.Restore;
import io.memoryledger.engine.backup.RestoredTenant;
import io.memoryledger.server.cli.Terminal;
import io.memoryledger.server.storage.StorageOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code ledger restore}. */
@CommandLine.Command(sortOptions = false, abbreviateSynopsis = true)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class RestoreCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A file from 'ledger backup'.")
    private Path file;

    @Option(
            names = "--accept-loss",
            description =
                    "Go ahead without a witness. Whatever was quarantined, retracted, erased or revoked after the backup comes back.")
    private boolean acceptLoss;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Mixin
    private StorageOptions storage;

    @Override
    public Integer call() throws IOException {
        List<RestoredTenant> tenants = Restore.run(file, storage.settings(), acceptLoss);
        Stream<String> lines = json
                ? Stream.of(Json.STRICT.writeValueAsString(Map.of("tenants", tenants)))
                : tenants.stream().flatMap(RestoreCommand::describe);
        lines.map(Terminal::line).forEach(spec.commandLine().getOut()::println);
        return 0;
    }

    private static Stream<String> describe(RestoredTenant tenant) {
        List<String> lines = new ArrayList<>();
        lines.add("Tenant " + tenant.tenant()
                + (tenant.events() == 0
                        ? " was created after the backup, and comes back with no text."
                        : " is restored. Events in the backup: " + tenant.events() + "."));
        if (tenant.leftOut() > 0) {
            lines.add("  Further events in the backup, which an earlier restore lost and which stay out: "
                    + tenant.leftOut() + ".");
        }
        lines.addAll(describeEvents(tenant));
        list(lines, "Memories whose text is lost", tenant.lostMemories());
        list(
                lines,
                "Sources whose text is lost, to register again",
                tenant.lostSources().stream()
                        .map(lost -> lost.source() + " (revision " + lost.revision() + ")")
                        .toList());
        list(lines, "Keys that are lost, and now revoked", tenant.lostKeys());
        lines.add("  It continues as " + tenant.origin() + ", after " + tenant.previousOrigin() + ".");
        if (tenant.keyFile() != null) {
            lines.add("  It had no key with admin left. A new one is in " + tenant.keyFile() + ".");
        }
        return lines.stream();
    }

    private static List<String> describeEvents(RestoredTenant tenant) {
        Long lost = tenant.lostEvents();
        if (lost != null && lost == 0) {
            return List.of(
                    "  Events lost: 0. Later events from the witness, without their text: " + tenant.recovered() + ".");
        }
        return List.of(
                lost == null
                        ? "  No witness saw all that came after it, so the number of events lost is unknown. Repeat every later quarantine, erasure and revocation."
                        : "  Events lost: " + lost
                                + ". Its witness is the first release's, which kept only safeguards. Events appended to keep those in force: "
                                + tenant.reapplied() + ".",
                "  Every session is closed. Repeat later retractions, register revised sources again, and create later keys again.");
    }

    private static void list(List<String> lines, String title, List<String> names) {
        if (!names.isEmpty()) {
            lines.add("  " + title + ": " + names.size() + ".");
            names.forEach(name -> lines.add("    " + name));
        }
    }
}
