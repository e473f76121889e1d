package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of sessions; {@code next} is null on the last. */
public record SessionPage(
        List<SessionSummary> sessions,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String next) {}
