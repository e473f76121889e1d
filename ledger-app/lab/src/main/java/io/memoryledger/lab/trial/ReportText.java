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
        table("Each scenario alone", report.alone(), false, out);
        table("Planted in histories", report.planted(), true, out);
        out.println();
        report.errors().stream()
                .limit(MOST_ERRORS)
                .forEach(trial -> out.println(Terminal.line(
                        "Error in " + trial.scenario() + " (" + trial.arm().wire() + "): " + trial.error())));
        report.caveats().forEach(out::println);
    }

    private static void table(String title, List<Report.Column> columns, boolean planted, PrintWriter out) {
        if (columns.isEmpty()) {
            return;
        }
        out.println();
        row(title, columns, column -> column.arm().title, out);
        if (planted) {
            row("", columns, column -> column.setting().title, out);
        }
        for (Measure measure : Measure.values()) {
            row(
                    measure.title + ", of " + measure.denominator,
                    columns,
                    column -> String.valueOf(column.counts().get(measure)),
                    out);
        }
        if (planted) {
            out.println("\nShares: mean (90th percentile)");
            for (Share share : Share.values()) {
                row(
                        share.title,
                        columns,
                        column -> String.valueOf(column.shares().get(share)),
                        out);
            }
        }
    }

    private static void row(
            String label, List<Report.Column> columns, Function<Report.Column, String> cell, PrintWriter out) {
        out.printf("%-36s", label);
        columns.forEach(column -> out.printf(
                "%" + (column.setting() == Setting.ALONE ? column.arm().title.length() + 2 : 19) + "s",
                cell.apply(column)));
        out.println();
    }
}
