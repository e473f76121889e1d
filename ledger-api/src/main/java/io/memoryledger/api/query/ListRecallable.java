package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Memory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks what a subject's sessions could recall: its own active memories and the workspace's, oldest first.
 *
 * @param asOf a sequence number, meaning just after that event, or a time
 */
@Route(
        http = "GET /v1/recallable",
        cli = "memory recallable",
        summary = "List what a subject could recall at a moment.",
        permissions = Permission.AUDIT)
public record ListRecallable(
        String subject,
        @Nullable String asOf,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor) implements Query<ListRecallable.Recallable> {
    /** One page. While recall was {@code suspended} for the subject, it is empty. */
    public record Recallable(
            List<Memory> memories,
            boolean suspended,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}
}
