package io.memoryledger.core.state;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores an optional enum constant in a column. Reordering the constants needs a new {@link Snapshot#VERSION}. */
final class EnumCode<E extends Enum<E>> {
    private final List<E> constants;

    EnumCode(Class<E> type) {
        constants = List.of(type.getEnumConstants());
    }

    int of(@Nullable E constant) {
        return constant == null ? 0 : constants.indexOf(constant) + 1;
    }

    E read(int code) {
        return constants.get(code - 1);
    }

    Optional<E> readIfSet(int code) {
        return code == 0 ? Optional.empty() : Optional.of(read(code));
    }
}
