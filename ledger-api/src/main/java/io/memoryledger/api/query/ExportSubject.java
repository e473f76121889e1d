package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Status;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Asks for everything that is held on a subject, oldest first. The reading is recorded.
 *
 * @param limit how many entries a page has in all its lists; by default 10,000
 */
@Route(
        http = "GET /v1/subjects/export",
        cli = "subject export",
        summary = "Export everything that is held on a subject.",
        permissions = Permission.AUDIT)
public record ExportSubject(
        String subject,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor) implements Query<ExportSubject.SubjectExport> {
    public ExportSubject(String subject) {
        this(subject, null, null);
    }

    /**
     * The whole export if {@code next} is null, and otherwise a page of it. What was erased is listed without its text.
     *
     * @param memories in every status
     * @param sources each revision of the subject's private sources, which include their conversations' messages
     * @param keys those that are pinned to the subject
     */
    public record SubjectExport(
            String subject,
            List<Memory> memories,
            List<ExportedSource> sources,
            List<ExportedQuery> queries,
            List<GetAction.ActionDetail> actions,
            List<ExportedSession> sessions,
            List<ListKeys.KeySummary> keys,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}

    /** One revision of a source. */
    public record ExportedSource(
            String id,
            int revision,
            Status status,
            Instant registeredAt,
            @Nullable String channel,
            @Nullable String producedBy,
            @Nullable String origin,
            @Nullable String text,
            Map<String, JsonNode> fields) {}

    /** A recall or a search, with the ids of the memories that it returned. */
    public record ExportedQuery(
            long sequence,
            Instant at,
            String session,
            @Nullable String query,
            List<String> tags,
            List<String> memories) {}

    /** A session, with the name of the conversation that it carries. */
    public record ExportedSession(
            SessionSummary session, @Nullable String conversation) {}
}
