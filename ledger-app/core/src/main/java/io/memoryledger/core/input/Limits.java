package io.memoryledger.core.input;

import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import java.util.Map;

/** The value of each limit: the default, unless it is set here. */
public record Limits(Map<Limit, Integer> settings) {
    public static final Limits DEFAULT = new Limits(Map.of());

    public int of(Limit limit) {
        return settings.getOrDefault(limit, limit.byDefault());
    }

    /** Refuses a size past the limit, naming the field. */
    public void check(Limit limit, long size, String field) {
        if (size > of(limit)) {
            throw RefusalCode.TOO_LARGE.because(
                    field + " is too large: " + size + ", and the limit " + limit.wire() + " is " + of(limit));
        }
    }
}
