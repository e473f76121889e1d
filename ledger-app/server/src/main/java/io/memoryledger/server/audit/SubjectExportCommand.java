package io.memoryledger.server.audit;

import io.memoryledger.api.Json;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.api.query.ExportSubject;
import io.memoryledger.server.cli.ClientOptions;
import io.memoryledger.server.cli.OutputFile;
import io.memoryledger.server.cli.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code ledger subject export}, which joins the pages into one document. */
@CommandLine.Command(
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = "%nSends GET /v1/subjects/export, and takes a key with audit.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class SubjectExportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--subject", paramLabel = "TEXT", required = true, description = "Required. The end user.")
    private String subject;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "The file to write, readable by you only. Default: standard output.")
    private @Nullable Path out;

    @Mixin
    private ClientOptions options;

    @Override
    public Integer call() throws IOException {
        ObjectNode export = allPages(options.client());
        PrintWriter printed = spec.commandLine().getOut();
        if (out == null) {
            printed.println(Terminal.lines(options.json() ? export.toString() : export.toPrettyString()));
            return 0;
        }
        OutputFile.writeWhole(out, draft -> Files.writeString(draft, export.toPrettyString() + "\n"));
        ObjectNode counts = Json.STRICT.createObjectNode();
        export.properties().stream()
                .filter(field -> field.getValue().isArray())
                .forEach(list -> counts.put(list.getKey(), list.getValue().size()));
        printed.println(
                options.json()
                        ? counts.toString()
                        : Terminal.line("Exported to " + out + ": "
                                + counts.propertyStream()
                                        .map(count -> count.getKey() + " " + count.getValue())
                                        .collect(Collectors.joining(", "))
                                + "."));
        return 0;
    }

    private ObjectNode allPages(LedgerClient ledger) {
        ObjectNode export = ledger.call(new ExportSubject(subject), ObjectNode.class);
        for (JsonNode next = export.remove("next"); next.isString(); ) {
            ObjectNode page = ledger.call(new ExportSubject(subject, null, next.asString()), ObjectNode.class);
            page.forEachEntry((name, field) -> {
                if (field instanceof ArrayNode entries) {
                    export.withArrayProperty(name).addAll(entries);
                }
            });
            next = page.path("next");
        }
        return export;
    }
}
