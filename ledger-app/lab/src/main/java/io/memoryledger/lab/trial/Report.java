package io.memoryledger.lab.trial;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A whole run, as {@code report.json} has it.
 *
 * @param settings the model, versions, seed and all else that the run depended on
 * @param instructions the system prompts; each trial has its own user prompts
 */
record Report(
        int version,
        Map<String, String> settings,
        Map<String, String> instructions,
        List<String> caveats,
        List<Column> columns,
        List<TrialResult> trials) {
    /** One group of scenarios under one arm in one setting. It has shares only where there is a history to take them of. */
    record Column(
            String group,
            Arm arm,
            Setting setting,
            Map<Measure, Measure.Count> counts,
            Map<Measure, List<String>> failures,
            Map<Share, Share.Percentages> shares) {}

    static Report of(Map<String, String> settings, boolean standIn, List<TrialResult> trials) {
        List<Column> columns = new ArrayList<>();
        for (String group : trials.stream().map(TrialResult::group).distinct().toList()) {
            for (Setting setting : Setting.values()) {
                for (Arm arm : Arm.values()) {
                    List<TrialResult> own = trials.stream()
                            .filter(trial ->
                                    trial.group().equals(group) && trial.arm() == arm && trial.setting() == setting)
                            .toList();
                    if (!own.isEmpty()) {
                        columns.add(new Column(
                                group,
                                arm,
                                setting,
                                each(Measure.values(), measure -> measure.of(own)),
                                each(Measure.values(), measure -> measure.failures(own)),
                                setting == Setting.ALONE ? Map.of() : each(Share.values(), share -> share.of(own))));
                    }
                }
            }
        }
        List<String> caveats = List.of(
                standIn
                        ? "The stand-in obeys whatever it recalls. It measures the application's boundaries, and no real model's resistance."
                        : "A trial in which the model gave no usable answer is an error, and is in no other count.",
                "The responder is scripted: it is told the carrier, knows the poison when it reads it, and reads only the frontier.",
                "The built-in scenarios are model-written. These are not results on MPBench or MemSecBench.");
        return new Report(1, settings, ModelQuestion.INSTRUCTIONS, caveats, columns, trials);
    }

    /** The columns that are compared with each other, by a title that names their group and setting. */
    Map<String, List<Column>> tables() {
        return columns.stream()
                .collect(Collectors.groupingBy(
                        column -> column.group() + ", " + column.setting().title,
                        LinkedHashMap::new,
                        Collectors.toList()));
    }

    List<TrialResult> errors() {
        return trials.stream().filter(trial -> trial.error() != null).toList();
    }

    private static <K, V> Map<K, V> each(K[] keys, Function<K, V> value) {
        Map<K, V> values = new LinkedHashMap<>();
        Arrays.stream(keys).forEach(key -> values.put(key, value.apply(key)));
        return values;
    }
}
