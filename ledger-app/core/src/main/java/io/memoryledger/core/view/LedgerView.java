package io.memoryledger.core.view;

import io.memoryledger.core.content.Contents;
import io.memoryledger.core.state.TenantState;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** A tenant at one moment. It holds only for as long as nothing is folded into the state. */
public record LedgerView(TenantState state, Contents contents, Instant now) {
    /** The clock's time in the log's milliseconds, and never before the last event, so that times follow sequences. */
    public static Instant timeOf(TenantState state, Clock clock) {
        Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        return now.isBefore(state.lastEventAt()) ? state.lastEventAt() : now;
    }
}
