package io.memoryledger.api.query;

import io.memoryledger.api.event.CaptureEvent;
import java.time.Instant;

/**
 * One run of an agent.
 *
 * @param key the id of the key that opened it
 * @param compromised whether it has seen an item that is withheld now
 */
public record SessionSummary(
        String id,
        Instant openedAt,
        String subject,
        String key,
        CaptureEvent.Purpose purpose,
        boolean closed,
        boolean compromised) {}
