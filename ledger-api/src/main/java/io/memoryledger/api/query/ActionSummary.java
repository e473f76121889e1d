package io.memoryledger.api.query;

import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.DenialReason;
import io.memoryledger.api.model.Outcome;
import io.memoryledger.api.model.Verdict;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that the gate was asked, without its arguments.
 *
 * @param at when it was last asked
 * @param decision the last one
 * @param review a rejection, or an approval that has not lapsed
 * @param everAllowed whether any decision allowed it, so that the host may have run it
 */
public record ActionSummary(
        String id,
        Instant at,
        String name,
        Decision decision,
        @Nullable DenialReason reason,
        @Nullable Verdict review,
        boolean everAllowed,
        @Nullable Outcome outcome,
        String subject,
        String session) {}
