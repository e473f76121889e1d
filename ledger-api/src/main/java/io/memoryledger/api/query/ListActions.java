package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Decision;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a page of what the gate was asked, newest first.
 *
 * @param decision only those that stand so now: one with an outcome counts as allowed, and one that was rejected as denied
 */
@Route(
        http = "GET /v1/actions",
        cli = "action list",
        summary = "List what the gate was asked, newest first.",
        permissions = {Permission.AUDIT, Permission.RESPOND})
public record ListActions(
        @Nullable Decision decision,
        @Nullable String session,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor)
        implements Query<ListActions.ActionPage> {
    /** One page; {@code next} is null on the last. */
    public record ActionPage(
            List<ActionSummary> actions,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}
}
