package io.memoryledger.projections.reading;

import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.TenantReader;
import java.util.ArrayList;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes through many rows in short reads, so that writes can run in between. */
public final class RowScanner {
    private static final int FIRST_READ = 128;
    private static final int LONGEST_READ = 16_384;

    /** Looks at one row under the read lock. What it returns must not be a live view of the state. */
    public interface Look<T> {
        @Nullable
        T at(LedgerView view, int row);
    }

    private RowScanner() {}

    /** Lazy: a stream that is cut short reads little more than it gave. */
    public static <T> Stream<T> of(TenantReader reader, IntStream rows, Look<T> look) {
        return inBatches(reader, rows, look).flatMap(List::stream);
    }

    /** What each read found. */
    public static <T> Stream<List<T>> inBatches(TenantReader reader, IntStream rows, Look<T> look) {
        PrimitiveIterator.OfInt remaining = rows.iterator();
        return Stream.iterate(FIRST_READ, size -> remaining.hasNext(), size -> Math.min(size * 2, LONGEST_READ))
                .map(size -> reader.read(view -> {
                    List<T> found = new ArrayList<>();
                    for (int i = 0; i < size && remaining.hasNext(); i++) {
                        T entry = look.at(view, remaining.nextInt());
                        if (entry != null) {
                            found.add(entry);
                        }
                    }
                    return found;
                }));
    }

    /** From {@code last} down to 1. */
    public static IntStream down(int last) {
        return IntStream.iterate(last, row -> row > 0, row -> row - 1);
    }

    /** The distinct rows below {@code before}, falling. The stream no longer needs the state that they came from. */
    public static IntStream downThrough(IntStream rows, int before) {
        int[] rising = rows.filter(row -> row < before).sorted().distinct().toArray();
        return down(rising.length).map(place -> rising[place - 1]);
    }
}
