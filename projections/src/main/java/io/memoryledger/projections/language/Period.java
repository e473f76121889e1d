package io.memoryledger.projections.language;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** Whole days in UTC. {@code until} is the first moment after them. */
public record Period(Instant from, Instant until) {
    static Period of(LocalDate first, LocalDate next) {
        return new Period(
                first.atStartOfDay().toInstant(ZoneOffset.UTC),
                next.atStartOfDay().toInstant(ZoneOffset.UTC));
    }
}
