package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;

/** Asks what needs attention. */
@Route(
        http = "GET /v1/overview",
        cli = "overview",
        summary = "Count open incidents, waiting reviews and denied actions.",
        permissions = {Permission.AUDIT, Permission.RESPOND, Permission.REVIEW})
public record GetOverview() implements Query<GetOverview.Overview> {
    /**
     * The tenant in figures.
     *
     * @param memories those in any status but erased
     * @param withheld the memories that are quarantined or suspect
     */
    public record Overview(
            long events, int memories, int withheld, int openIncidents, int waitingReviews, int deniedActions) {}
}
