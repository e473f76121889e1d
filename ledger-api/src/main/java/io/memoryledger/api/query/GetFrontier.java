package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Change;
import io.memoryledger.api.model.Evidence;
import io.memoryledger.api.model.Finding;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Asks for what a responder has to read. */
@Route(
        http = "GET /v1/incidents/{id}/frontier",
        cli = "incident frontier",
        summary = "Show the suspects to judge, with their text and findings, the gravest first.",
        permissions = {Permission.RESPOND, Permission.AUDIT})
public record GetFrontier(
        String id,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor) implements Query<GetFrontier.FrontierPage> {
    /**
     * One page. A verdict changes the frontier, so start from the first page again after giving one.
     *
     * @param total the size of the whole frontier
     * @param unjudgedSources live sources that a root memory came from; on the first page, as many as the limit allows
     * @param changes the retractions and supersessions to judge; likewise on the first page
     */
    public record FrontierPage(
            List<Suspect> frontier,
            int total,
            List<Suspect> unjudgedSources,
            List<UnjudgedChange> changes,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}

    /**
     * A retraction or supersession that awaits a verdict.
     *
     * @param memories the first of the {@code total} that it took out of use
     * @param replacement the newer memory, or the revision
     */
    public record UnjudgedChange(
            String id,
            Change.Act act,
            @Nullable String session,
            int total,
            List<ChangedItem> memories,
            @Nullable ChangedItem replacement) {}

    /** A party to a change. An erased one has no text. */
    public record ChangedItem(
            NodeType type,
            String id,
            @Nullable Integer revision,
            @Nullable String subject,
            @Nullable String text) {}

    /**
     * An item that awaits a verdict. An erased one has no text.
     *
     * @param likeness from 0 to 1, how much wording it shares with what is quarantined; it orders, and decides nothing
     * @param finding what triage makes of it; absent for one of {@code unjudgedSources}, which only a person judges
     * @param exposedTo the quarantined item that its session had seen
     */
    public record Suspect(
            NodeType type,
            String id,
            @Nullable Integer revision,
            double likeness,
            @Nullable Finding finding,
            List<Evidence> evidence,
            @Nullable String subject,
            @Nullable String exposedTo,
            @Nullable String text,
            @Nullable List<String> tags,
            @Nullable String claimedOrigin,
            @Nullable Map<String, JsonNode> fields) {}
}
