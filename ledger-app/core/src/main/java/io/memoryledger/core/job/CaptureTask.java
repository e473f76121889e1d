package io.memoryledger.core.job;

import java.time.Instant;
import java.util.List;

/**
 * All that one attempt may show to the model.
 *
 * @param earlier what the same user said before it, oldest first
 */
public record CaptureTask(
        int attempt, String model, String speaker, Instant saidAt, String text, List<String> earlier) {}
