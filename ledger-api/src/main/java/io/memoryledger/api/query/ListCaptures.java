package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.CaptureJob;
import io.memoryledger.api.model.JobStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for a page of capture jobs, newest first. */
@Route(
        http = "GET /v1/captures",
        cli = "capture list",
        summary = "List the model's capture jobs, newest first.",
        permissions = {Permission.ADMIN, Permission.AUDIT})
public record ListCaptures(
        @Nullable JobStatus status,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor) implements Query<ListCaptures.CapturePage> {
    /**
     * One page; {@code next} is null on the last.
     *
     * @param pending how many of all the tenant's jobs have not ended
     */
    public record CapturePage(
            List<CaptureJob> captures,
            int pending,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}
}
