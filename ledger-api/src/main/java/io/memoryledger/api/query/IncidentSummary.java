package io.memoryledger.api.query;

import io.memoryledger.api.model.IncidentStatus;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An incident in figures. They count memories and revisions of sources.
 *
 * @param openedBy a key's id
 * @param toJudge all that needs a verdict: the frontier, revisions that a root memory came from, and changes
 * @param retestPassed whether the last retest passed, and nothing has changed since
 */
public record IncidentSummary(
        String id,
        IncidentStatus status,
        Instant openedAt,
        String openedBy,
        int quarantined,
        int suspect,
        int frontier,
        int toJudge,
        int cleared,
        int released,
        boolean retestPassed,
        @Nullable String reason) {}
