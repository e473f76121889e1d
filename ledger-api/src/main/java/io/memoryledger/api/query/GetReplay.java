package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks how the nodes of an incident's graph stood after each event on one page of its timeline. It replays the log
 * once, where {@code asOf} would do so for each event.
 *
 * @param limit of both the timeline's page and the graph
 * @param cursor the timeline's
 */
@Route(
        http = "GET /v1/incidents/{id}/replay",
        cli = "incident replay",
        summary = "Show how an incident's items, sessions and actions stood after each of its events.",
        permissions = {Permission.RESPOND, Permission.AUDIT})
public record GetReplay(
        String id,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor) implements Query<GetReplay.ReplayPage> {

    /** One page; {@code next} is null on the last. */
    public record ReplayPage(
            List<ReplayStep> steps,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}

    /**
     * Just after one event.
     *
     * @param changed the nodes that are new or differ since the step before, without text; in a page's first step, all
     *     that there were
     */
    public record ReplayStep(long sequence, List<GetLineage.Node> changed) {}
}
