package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for a page of the tenant's subjects, in the order in which they first appeared. */
@Route(
        http = "GET /v1/subjects",
        cli = "subject list",
        summary = "List the subjects, oldest first.",
        permissions = {Permission.AUDIT, Permission.RESPOND, Permission.ERASE})
public record ListSubjects(
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor) implements Query<ListSubjects.SubjectPage> {
    /** One page; {@code next} is null on the last. */
    public record SubjectPage(
            List<SubjectSummary> subjects,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}

    /**
     * A subject, and how much is held on them.
     *
     * @param subject their id, or their pseudonym once that is erased
     * @param memories in any status but erased
     * @param sources the private ones whose newest revision is not erased
     */
    public record SubjectSummary(String subject, boolean erased, int memories, int sources, int sessions) {}
}
