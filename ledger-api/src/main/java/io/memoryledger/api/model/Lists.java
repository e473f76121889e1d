package io.memoryledger.api.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** For the constructors of records that are read from JSON. */
public final class Lists {
    private Lists() {}

    /** An unmodifiable copy. It keeps null elements, so that validation can name them. */
    public static <T> List<T> orEmpty(@Nullable List<T> list) {
        return list == null ? List.of() : list.stream().toList();
    }
}
