package io.memoryledger.projections.recall;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * A memory that a search proposes.
 *
 * @param latestPlace from 0, the place that it must not fall below, even if a reranker thinks little of it
 */
public record RankedMemory(String id, int latestPlace) {
    static final int ANY_PLACE = Integer.MAX_VALUE;

    /** The same order, except that each is moved up as far as its latest place demands. */
    public static <T> List<T> inTheirPlaces(List<T> ranked, ToIntFunction<T> latestPlace) {
        List<T> left = new ArrayList<>(ranked);
        List<T> due = new ArrayList<>(ranked.stream()
                .filter(each -> latestPlace.applyAsInt(each) != ANY_PLACE)
                .sorted(Comparator.comparingInt(latestPlace))
                .toList());
        List<T> placed = new ArrayList<>();
        while (!due.isEmpty()) {
            boolean urgent = IntStream.range(0, due.size())
                    .anyMatch(i -> latestPlace.applyAsInt(due.get(i)) <= placed.size() + i);
            T next = urgent ? due.get(0) : left.get(0);
            due.remove(next);
            left.remove(next);
            placed.add(next);
        }
        placed.addAll(left);
        return placed;
    }
}
