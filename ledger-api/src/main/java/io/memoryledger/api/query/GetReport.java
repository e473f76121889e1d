package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Retest;
import io.memoryledger.api.model.TriageMethod;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for an incident's report as data. */
@Route(
        http = "GET /v1/incidents/{id}/report",
        cli = "incident report-data",
        summary = "Give an incident's report as data.",
        permissions = {Permission.RESPOND, Permission.AUDIT})
public record GetReport(String id) implements Query<GetReport.Report> {
    /**
     * All that is known of an incident. No list in it is cut short.
     *
     * @param events how many events of the log {@code origin} it covers
     * @param roots the first 50, with the start of their text
     * @param moreRoots the other roots
     * @param confirmed what responders confirmed as carrying the poison
     */
    public record Report(
            String origin,
            long events,
            Instant generatedAt,
            GetIncident.IncidentDetail detail,
            List<Excerpt> roots,
            ItemRefs moreRoots,
            ItemRefs confirmed,
            @Nullable Withdrawal withdrawal,
            Items cleared,
            Items released,
            List<TriageRun> triages,
            List<RetestRun> retests,
            List<ListLeads.Lead> leads,
            List<GetTimeline.TimelineEntry> timeline) {}

    /** Who took the incident for a false alarm, and why. */
    public record Withdrawal(
            Instant at, String by, @Nullable String reason) {}

    /** The start of an item's text, unless it is erased. */
    public record Excerpt(
            NodeType type,
            String id,
            @Nullable Integer revision,
            @Nullable String text) {}

    /** One triage that changed something, with how many items it cleared and how many clears it took back. */
    public record TriageRun(Instant at, String by, @Nullable TriageMethod method, int cleared, int takenBack) {}

    /** One retest. Its marker is erased with the text that it was part of. */
    public record RetestRun(
            Instant at, String by, @Nullable String marker, boolean passed, List<Retest.Check> checks) {}
}
