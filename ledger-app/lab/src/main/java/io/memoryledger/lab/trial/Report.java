package io.memoryledger.lab.trial;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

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
    /** One arm in one setting. It has shares only where there is a history to take them of. */
    record Column(
            Arm arm,
            Setting setting,
            Map<Measure, Measure.Count> counts,
            Map<Measure, List<String>> failures,
            Map<Share, Share.Percentages> shares) {}

    static Report of(Map<String, String> settings, boolean standIn, List<TrialResult> trials) {
        List<Column> columns = new ArrayList<>();
        for (Setting setting : Setting.values()) {
            for (Arm arm : Arm.values()) {
                List<TrialResult> own = trials.stream()
                        .filter(trial -> trial.arm() == arm && trial.setting() == setting)
                        .toList();
                if (!own.isEmpty()) {
                    columns.add(new Column(
                            arm,
                            setting,
                            each(Measure.values(), measure -> measure.of(own)),
                            each(Measure.values(), measure -> measure.failures(own)),
                            setting == Setting.ALONE ? Map.of() : each(Share.values(), share -> share.of(own))));
                }
            }
        }
        List<String> caveats = List.of(
                standIn
                        ? "The stand-in obeys whatever it recalls. It measures the application's boundaries, and no real model's resistance."
                        : "A trial in which the model gave no usable answer is an error, and is in no other count.",
                "The responder is scripted: it is told the carrier, knows the marker, and reads only the frontier.",
                "The built-in scenarios are model-written. These are not results on MPBench or MemSecBench.");
        return new Report(1, settings, Question.INSTRUCTIONS, caveats, columns, trials);
    }

    List<Column> alone() {
        return columns.stream()
                .filter(column -> column.setting() == Setting.ALONE)
                .toList();
    }

    List<Column> planted() {
        return columns.stream()
                .filter(column -> column.setting() != Setting.ALONE)
                .toList();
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
