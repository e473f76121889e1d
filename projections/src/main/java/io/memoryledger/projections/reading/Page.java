package io.memoryledger.projections.reading;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.RefusalCode;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Part of a list, and the cursor that leads to the rest. A cursor is the position of the last entry given. */
public record Page<T>(List<T> entries, @Nullable String next) {
    public static final int DEFAULT_SIZE = 100;

    /** Where an entry can be a whole source, prompt block or set of arguments, a page ends early once it has this much text. */
    public static final int MOST_CHARACTERS = 8 << 20;

    public static int size(@Nullable Integer limit) {
        return requireNonNullElse(limit, DEFAULT_SIZE);
    }

    /** The position that a cursor stands for, or {@code start} if there is none. */
    public static int position(@Nullable String cursor, int start) {
        if (cursor == null) {
            return start;
        }
        if (!cursor.matches("[0-9]{1,10}") || Long.parseLong(cursor) >= Integer.MAX_VALUE) {
            throw RefusalCode.INVALID_REQUEST.because("cursor must be the 'next' of an earlier page");
        }
        return Integer.parseInt(cursor);
    }

    /** Takes one entry more than the page holds, which shows whether there is another page. */
    public static <T> Page<T> of(Stream<T> entries, @Nullable Integer limit, ToLongFunction<T> position) {
        int size = size(limit);
        List<T> taken = entries.limit(size + 1L).toList();
        return taken.size() <= size
                ? new Page<>(taken, null)
                : new Page<>(taken.subList(0, size), Long.toString(position.applyAsLong(taken.get(size - 1))));
    }

    /** A page of a list that is worked out whole each time; its cursor counts the entries before it. */
    public static <T> Page<T> slice(List<T> all, @Nullable Integer limit, @Nullable String cursor) {
        int from = Math.min(position(cursor, 0), all.size());
        int to = (int) Math.min((long) from + size(limit), all.size());
        return new Page<>(all.subList(from, to), to < all.size() ? Integer.toString(to) : null);
    }

    /** The same, but it ends with the entry that takes it to {@link #MOST_CHARACTERS}. */
    public static <T> Page<T> slice(
            List<T> all, @Nullable Integer limit, @Nullable String cursor, ToIntFunction<T> characters) {
        return slice(all, slice(all, limit, cursor).fitting(characters), cursor);
    }

    /** This page, up to the entry that takes it to {@link #MOST_CHARACTERS}. Later entries are not measured. */
    public Page<T> endingOnceFull(ToIntFunction<T> characters, ToLongFunction<T> position) {
        int fitting = fitting(characters);
        return fitting == entries.size() ? this : of(entries.stream(), fitting, position);
    }

    private int fitting(ToIntFunction<T> characters) {
        int fitting = 0;
        for (long total = 0; fitting < entries.size() && total < MOST_CHARACTERS; fitting++) {
            total += characters.applyAsInt(entries.get(fitting));
        }
        return fitting;
    }

    public <U> Page<U> map(Function<T, U> each) {
        return new Page<>(entries.stream().map(each).toList(), next);
    }
}
