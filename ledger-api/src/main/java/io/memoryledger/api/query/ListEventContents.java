package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import java.util.List;

/** Asks for the text that the events in {@code [from, to)} commit to. The read is recorded. */
@Route(
        http = "GET /v1/event-contents",
        cli = "event contents",
        summary = "Show the text that events commit to, with its salt.",
        permissions = Permission.AUDIT)
public record ListEventContents(Long from, Long to) implements Query<ListEventContents.ContentPage> {

    /**
     * One page, which leaves out what was erased.
     *
     * @param next the first sequence that it does not cover
     */
    public record ContentPage(List<EventContent> contents, long next) {}

    /**
     * What one event commits to.
     *
     * @param salt in base64
     */
    public record EventContent(long sequence, String salt, String text) {}
}
