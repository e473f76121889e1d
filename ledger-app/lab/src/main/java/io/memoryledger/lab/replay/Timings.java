package io.memoryledger.lab.replay;

import io.memoryledger.api.Call;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;

/** How long each kind of call took, as its client saw it. */
final class Timings {
    private static final double NANOS_PER_MILLI = 1e6;

    record Row(String call, long count, double p50Millis, double p99Millis) {}

    private final Map<String, Histogram> byCall = new LinkedHashMap<>();

    <R> R time(Call<R> call, Supplier<R> sending) {
        long start = System.nanoTime();
        R reply = sending.get();
        byCall.computeIfAbsent(call.getClass().getSimpleName(), name -> new Histogram(3))
                .recordValue(System.nanoTime() - start);
        return reply;
    }

    List<Row> rows() {
        return byCall.entrySet().stream()
                .map(each -> new Row(
                        each.getKey(),
                        each.getValue().getTotalCount(),
                        each.getValue().getValueAtPercentile(50) / NANOS_PER_MILLI,
                        each.getValue().getValueAtPercentile(99) / NANOS_PER_MILLI))
                .toList();
    }
}
