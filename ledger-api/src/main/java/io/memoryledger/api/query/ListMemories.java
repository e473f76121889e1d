package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a page of memories, oldest first.
 *
 * @param asOf a sequence number, meaning just after that event, or a time
 * @param cursor the {@code next} of the page before
 */
@Route(
        http = "GET /v1/memories",
        cli = "memory list",
        summary = "List memories, oldest first.",
        permissions = Permission.AUDIT)
public record ListMemories(
        @Nullable String subject,
        @Nullable Status status,
        @Nullable String asOf,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor)
        implements Query<ListMemories.MemoryPage> {
    /** One page; {@code next} is null on the last. */
    public record MemoryPage(
            List<Memory> memories,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}
}
