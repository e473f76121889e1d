package io.memoryledger.projections.reading;

import io.memoryledger.api.RefusalCode;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** For queries that start from one of several things. */
public final class ExactlyOne {
    private ExactlyOne() {}

    /** Refuses unless just one of the values is given. {@code fields} names them. */
    public static void require(String fields, @Nullable String... values) {
        if (Arrays.stream(values).filter(Objects::nonNull).count() != 1) {
            throw RefusalCode.INVALID_REQUEST.because("give exactly one of " + fields);
        }
    }
}
