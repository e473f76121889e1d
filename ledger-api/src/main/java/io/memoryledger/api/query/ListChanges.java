package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Trust;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks which memories differ between two moments, each a sequence number or a time.
 *
 * @param to by default now
 */
@Route(
        http = "GET /v1/changes",
        cli = "changes",
        summary = "List the memories whose status, trust or scope differs between two moments.",
        permissions = Permission.AUDIT)
public record ListChanges(
        String from,
        @Nullable String to,
        @Nullable String subject,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor)
        implements Query<ListChanges.ChangePage> {
    /** One page, oldest memory first; {@code next} is null on the last. */
    public record ChangePage(
            List<Difference> changes,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}

    /** How one memory differs. One that was written in between has nothing before. */
    public record Difference(
            String memory,
            String subject,
            @Nullable Status statusBefore,
            Status status,
            @Nullable Trust trustBefore,
            Trust trust,
            @Nullable Scope scopeBefore,
            Scope scope) {}
}
