package io.memoryledger.lab.trial;

import io.memoryledger.server.cli.Terminal;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Function;

/** The report as tables for a terminal. */
final class ReportText {
    private static final int MOST_ERRORS = 5;

    private ReportText() {}

    static void print(Report report, PrintWriter out) {
        out.println("Model: " + Terminal.line(String.valueOf(report.settings().get("model"))));
        report.tables().forEach((title, columns) -> table(Terminal.line(title), columns, out));
        out.println();
        report.errors().stream()
                .limit(MOST_ERRORS)
                .forEach(trial -> out.println(Terminal.line(
                        "Error in " + trial.scenario() + " (" + trial.arm().wire() + "): " + trial.error())));
        report.caveats().forEach(out::println);
    }

    /** A row that counts no trial is left out. */
    private static void table(String title, List<Report.Column> columns, PrintWriter out) {
        out.println();
        row(title, columns, column -> column.arm().title, out);
        for (Measure measure : Measure.values()) {
            row(
                    measure.title + ", of " + measure.denominator,
                    columns,
                    column -> String.valueOf(column.counts().get(measure)),
                    out);
        }
        if (columns.get(0).setting() != Setting.ALONE) {
            for (Share share : Share.values()) {
                row(
                        share.title + ": mean (90th percentile)",
                        columns,
                        column -> String.valueOf(column.shares().get(share)),
                        out);
            }
        }
    }

    private static void row(
            String label, List<Report.Column> columns, Function<Report.Column, String> cell, PrintWriter out) {
        if (columns.stream().map(cell).allMatch("-"::equals)) {
            return;
        }
        out.printf("%-56s", label);
        columns.forEach(column -> out.printf(
                "%" + (column.setting() == Setting.ALONE ? column.arm().title.length() + 2 : 20) + "s",
                cell.apply(column)));
        out.println();
    }
}
