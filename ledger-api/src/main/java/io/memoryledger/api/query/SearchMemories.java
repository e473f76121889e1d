package io.memoryledger.api.query;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Status;
import org.jspecify.annotations.Nullable;

/**
 * Looks through memories in any status, newest first. The text travels in the body, which keeps it out of access logs.
 *
 * @param text words that must all occur, in any letter case, in a memory's text, tags or claimed origin
 */
@Route(
        http = "POST /v1/searches",
        cli = "memory search",
        summary = "Search the text of memories in any status, newest first.",
        permissions = Permission.AUDIT)
public record SearchMemories(
        @Sized(Limit.QUERY_BYTES) @Nullable String text,
        @Nullable String subject,
        @Nullable Status status,
        @Nullable Kind kind,
        @Nullable String asOf,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor)
        implements Query<ListMemories.MemoryPage> {}
