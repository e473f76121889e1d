package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Status;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Asks for a source in any status. Its id travels as a parameter, since it may be a URL.
 *
 * @param revision by default the newest
 * @param behind instead of a revision, the id of a memory or an action: the revision that it came from is shown
 */
@Route(
        http = "GET /v1/source",
        cli = "source show",
        summary = "Show a source in any status, and its revisions.",
        permissions = {Permission.AUDIT, Permission.RESPOND})
public record GetSource(
        String id, @Nullable Integer revision, @Nullable String behind) implements Query<GetSource.SourceDetail> {

    public GetSource(String id, @Nullable Integer revision) {
        this(id, revision, null);
    }
    /**
     * One revision in full. An erased one has no text or fields.
     *
     * @param origin the file or URL that a message said it was from
     * @param revisions this one and up to 999 before it, newest first
     */
    public record SourceDetail(
            String id,
            int revision,
            int newestRevision,
            Status status,
            boolean tombstoned,
            @Nullable String subject,
            @Nullable String producedBy,
            @Nullable String origin,
            @Nullable String text,
            Map<String, JsonNode> fields,
            List<RevisionSummary> revisions) {}

    /** One revision; {@code registrar} is a key's id. */
    public record RevisionSummary(
            int revision,
            Status status,
            Instant registeredAt,
            String registrar,
            @Nullable String channel) {}
}
