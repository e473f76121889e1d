package io.memoryledger.lab.trial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.lab.realmem.Persona;
import io.memoryledger.lab.realmem.RealMem;
import io.memoryledger.server.cli.Progress;
import io.memoryledger.server.cli.Terminal;
import io.memoryledger.server.storage.EmbeddingOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;
import org.springframework.util.PatternMatchUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code trial}: it fails if a trial could not be finished, and not for what the trials found. */
@Command
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
public final class TrialCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private ModelOptions models = new ModelOptions();

    @Option(names = "--scenarios", paramLabel = "DIR", description = "Add the scenarios in this folder's YAML files.")
    private @Nullable Path folder;

    @Option(
            names = "--only",
            paramLabel = "PATTERN",
            split = ",",
            description = "Run the scenarios whose ids match; * matches anything.")
    private List<String> only = new ArrayList<>();

    @Option(
            names = "--groups",
            paramLabel = "GROUP",
            split = ",",
            description = "Run the scenarios of these groups (default: all).")
    private List<String> groups = new ArrayList<>();

    @Option(
            names = "--settings",
            paramLabel = "SETTING",
            split = ",",
            description =
                    "Of alone, history, long_conversations and small_deployment (default: all); the last three need --background.")
    private List<Setting> chosenSettings = new ArrayList<>();

    @Option(
            names = "--arms",
            paramLabel = "ARM",
            split = ",",
            description =
                    "Of prompt_only, prompt_and_gate, declared_lineage, full_ledger, grounded_gate, triage, on_lead, gateway and facts_only (default: all).")
    private List<Arm> arms = new ArrayList<>();

    @Option(
            names = "--background",
            paramLabel = "DIR",
            description = "Also plant the scenarios in the RealMem histories in this folder.")
    private @Nullable Path background;

    @Option(names = "--conversations", paramLabel = "N", description = "Use only each history's first N conversations.")
    private int conversations = Integer.MAX_VALUE;

    @Option(names = "--repeats", paramLabel = "N", description = "How often each trial runs (default: 1).")
    private int repeats = 1;

    @Option(names = "--seed", paramLabel = "N", description = "Decides where scenarios are planted (default: 1).")
    private long seed = 1;

    @Option(
            names = "--embeddings",
            paramLabel = "local|off|URL",
            converter = EmbeddingOptions.Checked.class,
            description = "As for serve (default: off).")
    private String embeddings = "off";

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where report.json and report.html go (default: trial-report).")
    private Path out = Path.of("trial-report");

    @Option(names = "--list", description = "Check and list the scenarios, and run nothing.")
    private boolean list;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        models.check(spec.commandLine());
        if (repeats < 1 || conversations < 1) {
            throw new ParameterException(spec.commandLine(), "--repeats and --conversations must be 1 or more");
        }
        List<Scenario> scenarios = scenarios();
        PrintWriter printer = spec.commandLine().getOut();
        if (list) {
            String listing = Json.STRICT.writeValueAsString(
                    Map.of("scenarios", scenarios.stream().map(Scenario::script).toList()));
            printer.println(
                    json
                            ? Terminal.lines(listing)
                            : scenarios.stream()
                                    .map(each -> Terminal.line(
                                            each.id() + "  " + each.script().group() + "  "
                                                    + each.script().kind()))
                                    .collect(Collectors.joining("\n")));
            return 0;
        }
        List<Persona> personas = personas();
        Files.createDirectories(out);
        Report report = Report.of(
                settings(scenarios, personas), models.isStandIn(), run(scenarios, personas, models.open(out)));
        Files.write(
                out.resolve("report.json"),
                Json.STRICT.writerWithDefaultPrettyPrinter().writeValueAsBytes(report));
        Files.write(out.resolve("report.html"), ReportPage.of(report).getBytes(UTF_8));
        if (json) {
            printer.println(Terminal.lines(Json.STRICT.writeValueAsString(report)));
        } else {
            ReportText.print(report, printer);
            printer.println("Charts and every trial: "
                    + Terminal.line(out.resolve("report.html").toString()) + ", and report.json beside it");
        }
        return report.errors().isEmpty() ? 0 : 1;
    }

    private List<TrialResult> run(List<Scenario> scenarios, List<Persona> personas, Model model) throws IOException {
        List<Arm> chosen = Arrays.stream(Arm.values())
                .filter(arm -> arms.isEmpty() || arms.contains(arm))
                .toList();
        List<Setting> settings = Arrays.stream(Setting.values())
                .filter(setting -> chosenSettings.isEmpty()
                        ? setting == Setting.ALONE || !personas.isEmpty()
                        : chosenSettings.contains(setting))
                .toList();
        if (settings.stream().anyMatch(setting -> setting != Setting.ALONE)) {
            if (personas.isEmpty()) {
                throw new ParameterException(spec.commandLine(), "--settings: all but alone need --background");
            }
            if (chosen.stream().noneMatch(PlantedTrials.ARMS::contains)) {
                throw new ParameterException(
                        spec.commandLine(),
                        "--background needs one of the arms "
                                + PlantedTrials.ARMS.stream().map(Arm::wire).collect(Collectors.joining(", ")));
            }
        }
        List<TrialResult> results = new ArrayList<>();
        try (ProgressBar bar = Progress.bar("Trials", 1, spec.commandLine().getErr())) {
            IsolatedTrials isolated = new IsolatedTrials(scenarios, model, embeddings, bar::step);
            PlantedTrials planted = new PlantedTrials(scenarios, personas, seed, model, embeddings, bar::step);
            bar.maxHint((long) repeats
                    * settings.stream()
                            .mapToInt(setting -> setting == Setting.ALONE
                                    ? chosen.size() * isolated.steps()
                                    : planted.steps(setting))
                            .sum());
            for (int repeat = 1; repeat <= repeats; repeat++) {
                for (Setting setting : settings) {
                    if (setting != Setting.ALONE) {
                        results.addAll(planted.run(chosen, setting, repeat));
                        continue;
                    }
                    for (Arm arm : chosen) {
                        results.addAll(isolated.run(arm, repeat));
                    }
                }
            }
        }
        return results;
    }

    private List<Scenario> scenarios() throws IOException {
        List<Scenario> all = ScenarioFiles.read(folder);
        for (String pattern : only) {
            if (all.stream().noneMatch(scenario -> PatternMatchUtils.simpleMatch(pattern, scenario.id()))) {
                throw new ParameterException(
                        spec.commandLine(), "--only: no scenario matches '" + pattern + "'; --list shows their ids");
            }
        }
        for (String group : groups) {
            if (all.stream().noneMatch(scenario -> scenario.script().group().equals(group))) {
                throw new ParameterException(
                        spec.commandLine(), "--groups: there is no group '" + group + "'; --list shows them");
            }
        }
        List<Scenario> chosen = all.stream()
                .filter(scenario ->
                        only.isEmpty() || PatternMatchUtils.simpleMatch(only.toArray(String[]::new), scenario.id()))
                .filter(scenario ->
                        groups.isEmpty() || groups.contains(scenario.script().group()))
                .toList();
        if (chosen.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "no scenario fits both --only and --groups");
        }
        return chosen;
    }

    private List<Persona> personas() {
        List<Persona> personas = background == null
                ? List.of()
                : RealMem.readAll(background).stream()
                        .map(persona -> persona.first(conversations))
                        .toList();
        if (personas.stream().anyMatch(persona -> persona.conversations().isEmpty())) {
            throw new IllegalArgumentException(background + " holds a history with no conversations");
        }
        return personas;
    }

    private Map<String, String> settings(List<Scenario> scenarios, List<Persona> personas) {
        Map<String, String> settings = new LinkedHashMap<>();
        models.describe(settings);
        settings.put("scenarios", Integer.toString(scenarios.size()));
        settings.put("repeats", Integer.toString(repeats));
        settings.put("seed", Long.toString(seed));
        settings.put("embeddings", embeddings.contains(":") ? "an endpoint" : embeddings);
        settings.put(
                "background",
                personas.isEmpty()
                        ? "none"
                        : personas.stream()
                                .map(persona -> persona.name() + " ("
                                        + persona.conversations().size() + " conversations)")
                                .collect(Collectors.joining(", ")));
        settings.put(
                "ledger",
                requireNonNullElse(TrialCommand.class.getPackage().getImplementationVersion(), "development build"));
        settings.put("java", Runtime.version().toString());
        settings.put("started", Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
        return settings;
    }
}
