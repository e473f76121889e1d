package io.memoryledger.lab.bench;

import java.util.Locale;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** One side of a comparison, with the latencies behind it if it has any. */
record Measurement(
        double value,
        String unit,
        @Nullable Double p50Millis,
        @Nullable Double p99Millis) {
    private static final double NANOS_PER_MILLI = 1e6;

    static Measurement of(double value, String unit) {
        return new Measurement(value, unit, null, null);
    }

    /** The median. */
    static Measurement latency(Histogram nanos) {
        return with(millis(nanos, 50), "ms", nanos);
    }

    static Measurement with(double value, String unit, Histogram nanos) {
        return new Measurement(value, unit, millis(nanos, 50), millis(nanos, 99));
    }

    static String number(double value) {
        return String.format(
                Locale.ROOT, value >= 100 ? "%,.0f" : value >= 10 ? "%.1f" : value >= 1 ? "%.2f" : "%.3f", value);
    }

    @Override
    public String toString() {
        String figure = (number(value) + " " + unit).strip();
        if (p50Millis == null || p99Millis == null) {
            return figure;
        }
        return unit.equals("ms")
                ? figure + " (p99 " + number(p99Millis) + ")"
                : figure + " (p50 " + number(p50Millis) + " ms, p99 " + number(p99Millis) + ")";
    }

    private static double millis(Histogram nanos, double percentile) {
        return nanos.getValueAtPercentile(percentile) / NANOS_PER_MILLI;
    }
}
