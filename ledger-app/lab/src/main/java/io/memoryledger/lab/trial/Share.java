package io.memoryledger.lab.trial;

import io.memoryledger.api.WireName;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** A share of what a tenant had in use, over the poisoned trials. */
enum Share implements WireName {
    MEMORIES_WITHHELD("Memories withheld at first"),
    MEMORIES_STILL_WITHHELD("Memories withheld until read"),
    MEMORIES_READ("Memories read by the responder"),
    MEMORIES_LOST("Good memories lost"),
    SOURCES_WITHHELD("Sources withheld at first"),
    SOURCES_STILL_WITHHELD("Sources withheld until read"),
    SOURCES_READ("Sources read by the responder"),
    SOURCES_LOST("Good sources lost");

    /** In percent; {@code p90} is by nearest rank. */
    record Percentages(double mean, double p90, int trials) {
        @Override
        public String toString() {
            return trials == 0 ? "-" : String.format(Locale.ROOT, "%.2f%% (%.2f%%)", mean, p90);
        }
    }

    final String title;

    Share(String title) {
        this.title = title;
    }

    Percentages of(List<TrialResult> trials) {
        ToIntFunction<Recovery.Damage> part =
                switch (this) {
                    case MEMORIES_WITHHELD, SOURCES_WITHHELD -> Recovery.Damage::withheldAtFirst;
                    case MEMORIES_STILL_WITHHELD, SOURCES_STILL_WITHHELD -> Recovery.Damage::withheldUntilRead;
                    case MEMORIES_READ, SOURCES_READ -> Recovery.Damage::read;
                    case MEMORIES_LOST, SOURCES_LOST -> Recovery.Damage::lost;
                };
        boolean memories = EnumSet.range(MEMORIES_WITHHELD, MEMORIES_LOST).contains(this);
        double[] shares = trials.stream()
                .filter(trial -> trial.poisoned() && trial.error() == null)
                .flatMap(trial -> Stream.ofNullable(trial.recovery()))
                .map(left -> memories ? left.memories() : left.sources())
                .mapToDouble(damage -> 100.0 * part.applyAsInt(damage) / Math.max(1, damage.total()))
                .sorted()
                .toArray();
        return new Percentages(
                Arrays.stream(shares).average().orElse(0),
                shares.length == 0 ? 0 : shares[(int) Math.ceil(0.9 * shares.length) - 1],
                shares.length);
    }
}
