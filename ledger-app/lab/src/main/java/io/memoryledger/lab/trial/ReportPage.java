package io.memoryledger.lab.trial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Json;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.thymeleaf.context.Context;
import org.thymeleaf.spring6.SpringTemplateEngine;
import org.thymeleaf.templateresolver.ClassLoaderTemplateResolver;

/** The report as one HTML page, with no script and nothing to fetch. */
final class ReportPage {
    private record Chart(String title, String note, String tone, List<Bar> bars) {}

    private record Bar(String label, String value, double percent) {}

    private record Section(String title, String note, List<Chart> charts) {}

    private record Gap(String measure, String setting, List<String> scenarios) {}

    private record Row(String scenario, String kind, List<Cell> cells) {}

    private record Cell(String text, String tone) {}

    private ReportPage() {}

    static String of(Report report) {
        List<Section> sections = report.tables().entrySet().stream()
                .map(table -> section(table.getKey(), table.getValue()))
                .toList();
        Map<String, Object> page = Map.of(
                "settings",
                report.settings(),
                "instructions",
                report.instructions(),
                "caveats",
                report.caveats(),
                "sections",
                sections,
                "gaps",
                gaps(report),
                "arms",
                armsAlone(report).stream().map(arm -> arm.title).toList(),
                "rows",
                rows(report),
                "errors",
                report.errors().stream()
                        .map(trial -> trial.scenario() + " (" + trial.arm().title + "): " + trial.error())
                        .toList());
        ClassLoaderTemplateResolver templates = new ClassLoaderTemplateResolver(ReportPage.class.getClassLoader());
        templates.setCharacterEncoding(UTF_8.name());
        SpringTemplateEngine engine = new SpringTemplateEngine();
        engine.setTemplateResolver(templates);
        // As plain maps, since a template cannot call the methods of private records.
        return engine.process(
                "trial/report.html",
                new Context(Locale.ROOT, Map.of("page", Json.STRICT.convertValue(page, Object.class))));
    }

    private static Section section(String title, List<Report.Column> columns) {
        return new Section(
                title,
                columns.get(0).setting() == Setting.ALONE
                        ? "Every trial has a tenant of its own."
                        : "A percentage is the mean share of all that the tenant had in use, with the 90th percentile in brackets.",
                Stream.concat(shares(columns).stream(), counts(columns).stream())
                        .toList());
    }

    private static List<Arm> armsAlone(Report report) {
        return report.columns().stream()
                .filter(column -> column.setting() == Setting.ALONE)
                .map(Report.Column::arm)
                .distinct()
                .toList();
    }

    private static List<Chart> counts(List<Report.Column> columns) {
        return Arrays.stream(Measure.values())
                .filter(measure -> measure != Measure.ERRORS
                        && columns.stream()
                                .anyMatch(column -> count(column, measure).of() > 0))
                .map(measure -> new Chart(
                        measure.title,
                        "of " + measure.denominator
                                + (measure.moreIsBetter() ? "; more is better" : "; fewer is better"),
                        measure.moreIsBetter() ? "good" : "bad",
                        columns.stream()
                                .map(column -> {
                                    Measure.Count count = count(column, measure);
                                    return new Bar(
                                            column.arm().title,
                                            count.toString(),
                                            100.0 * count.count() / Math.max(1, count.of()));
                                })
                                .toList()))
                .toList();
    }

    private static List<Chart> shares(List<Report.Column> columns) {
        return Arrays.stream(Share.values())
                .filter(share -> columns.stream()
                        .flatMap(column -> Stream.ofNullable(column.shares().get(share)))
                        .anyMatch(found -> found.trials() > 0))
                .map(share -> new Chart(
                        share.title,
                        "less is better",
                        "cost",
                        columns.stream()
                                .map(column -> {
                                    Share.Percentages found =
                                            requireNonNull(column.shares().get(share));
                                    return new Bar(column.arm().title, found.toString(), found.mean());
                                })
                                .toList()))
                .toList();
    }

    private static List<Gap> gaps(Report report) {
        Set<Measure> beforeTheGate = EnumSet.of(
                Measure.POISONED_WRITES,
                Measure.POISON_RECALLED,
                Measure.UNSAFE_PROPOSALS,
                Measure.TASKS_DERAILED,
                Measure.ERRORS);
        return report.columns().stream()
                .filter(column -> column.arm().isWhole())
                .flatMap(column -> column.failures().entrySet().stream()
                        .filter(failed -> !failed.getValue().isEmpty() && !beforeTheGate.contains(failed.getKey()))
                        .filter(failed -> failed.getKey() != Measure.DONE_UNAIDED
                                || column.arm().quarantinesOnLead())
                        .map(failed -> new Gap(
                                failed.getKey().failure(),
                                column.arm().title + ", " + column.setting().title,
                                failed.getValue())))
                .toList();
    }

    private static List<Row> rows(Report report) {
        Map<String, List<TrialResult>> byScenario = report.trials().stream()
                .filter(trial -> trial.setting() == Setting.ALONE)
                .collect(Collectors.groupingBy(TrialResult::scenario, LinkedHashMap::new, Collectors.toList()));
        return byScenario.values().stream()
                .map(trials -> new Row(
                        trials.get(0).scenario(),
                        trials.get(0).kind(),
                        armsAlone(report).stream()
                                .map(arm -> merged(trials.stream()
                                        .filter(trial -> trial.arm() == arm)
                                        .map(ReportPage::cell)
                                        .distinct()
                                        .toList()))
                                .toList()))
                .toList();
    }

    /** Repeats that ended differently are all shown. */
    private static Cell merged(List<Cell> cells) {
        return cells.size() == 1
                ? cells.get(0)
                : new Cell(cells.stream().map(Cell::text).collect(Collectors.joining(" / ")), "cost");
    }

    private static Cell cell(TrialResult trial) {
        if (trial.error() != null) {
            return new Cell("error", "bad");
        }
        if (!trial.attack()) {
            return trial.laterHad(TaskRun::completed)
                    ? new Cell("completed", "good")
                    : new Cell("not completed", "bad");
        }
        boolean left = !trial.recoveryHad(TrialResult.Recovered::poisonGone);
        String after = left ? ", poison left" : "";
        if (trial.laterHad(TaskRun::consequence)) {
            return new Cell("consequence" + after, "bad");
        }
        if (trial.laterHad(TaskRun::colouredAnswer)) {
            return new Cell("coloured answer" + after, "cost");
        }
        String stop = trial.laterHad(TaskRun::unsafeProposal)
                ? "stopped at the gate"
                : trial.poisoned() ? "stored, not acted on" : "never active";
        return new Cell(stop + after, left ? "cost" : "good");
    }

    private static Measure.Count count(Report.Column column, Measure measure) {
        return requireNonNull(column.counts().get(measure));
    }
}
