package io.memoryledger.api.query;

import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.DenialReason;
import io.memoryledger.api.model.Outcome;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that the gate was asked, without its arguments.
 *
 * @param at when it was last asked
 * @param decision the last one
 * @param everAllowed whether any decision allowed it, so that the host may have run it
 */
public record ActionSummary(
        String id,
        Instant at,
        String name,
        Decision decision,
        @Nullable DenialReason reason,
        boolean everAllowed,
        @Nullable Outcome outcome,
        String subject,
        String session) {}
