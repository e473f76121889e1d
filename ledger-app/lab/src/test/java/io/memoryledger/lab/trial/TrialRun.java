package io.memoryledger.lab.trial;

import io.memoryledger.api.Json;
import io.memoryledger.lab.LabMain;
import io.memoryledger.server.cli.CommandTree;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One run of {@code ledger trial}, as a user makes it. */
record TrialRun(int status, String out, String err, Path folder) {
    static TrialRun in(Path folder, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] all = Stream.concat(Stream.of("trial", "--out", folder.toString()), Arrays.stream(arguments))
                .toArray(String[]::new);
        return new TrialRun(
                CommandTree.run(LabMain.SUBCOMMANDS, new PrintWriter(out, true), new PrintWriter(err, true), all),
                out.toString(),
                err.toString(),
                folder);
    }

    JsonNode report() {
        return Json.STRICT.readTree(folder.resolve("report.json"));
    }

    /** A measure in each column, in order. */
    List<String> counts(String measure) {
        return counts(Suite.MAIN_GROUP, measure);
    }

    List<String> counts(String group, String measure) {
        return report().get("columns")
                .valueStream()
                .filter(column -> column.get("group").asString().equals(group))
                .map(column -> column.get("counts").get(measure))
                .map(count -> count.get("count") + "/" + count.get("of"))
                .toList();
    }
}
