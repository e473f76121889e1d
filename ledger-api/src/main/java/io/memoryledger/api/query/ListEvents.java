package io.memoryledger.api.query;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Asks for the tenant's events from a sequence number on. */
@Route(
        http = "GET /v1/events",
        cli = "event list",
        summary = "List the tenant's events.",
        permissions = Permission.AUDIT)
public record ListEvents(
        @Nullable Long from, @Sized(Limit.PAGE) @Nullable Integer limit) implements Query<ListEvents.EventPage> {
    /**
     * One page.
     *
     * @param size how many events the tenant has
     * @param origin names the log; a restore continues under a new one
     */
    public record EventPage(List<Entry> events, long size, String origin) {}

    /**
     * One event.
     *
     * @param data in the current version of its type, which may be later than the one in {@code leaf}. It
     *     shows a subject's id, until that is erased, where {@code leaf} has a pseudonym
     * @param leaf the base64 of the exact stored bytes, which the tenant's Merkle tree hashes
     */
    public record Entry(long sequence, String type, Instant at, String actor, JsonNode data, String leaf) {}
}
