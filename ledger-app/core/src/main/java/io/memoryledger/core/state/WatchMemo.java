package io.memoryledger.core.state;

import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what the rules have made of quarantined text from one write to the next. It saves time, and is no part of the
 * state. Only whoever decides or folds uses it.
 */
public final class WatchMemo {
    private @Nullable Object kept;
    private boolean current;

    /** {@code refresh} runs only after a change, and gets the earlier value unless that may hold erased text. */
    public <T> T get(Class<T> type, Function<Optional<T>, T> refresh) {
        if (kept == null || !current) {
            kept = refresh.apply(Optional.ofNullable(kept).map(type::cast));
            current = true;
        }
        return type.cast(kept);
    }

    /** Whether it keeps something that a change has outdated. */
    public boolean isOutdated() {
        return kept != null && !current;
    }

    void outdate() {
        current = false;
    }

    void forget() {
        kept = null;
    }
}
