package io.memoryledger.api.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an incident holds.
 *
 * @param id absent in the dry run of an opening
 * @param frontier the ones to read: the suspects with an edge straight from a quarantined item, or from nothing held
 * @param unjudgedSources live sources that a root memory came from, which still need a verdict
 * @param unjudgedRevisions the revisions to read, of the sources in {@code frontier} and {@code unjudgedSources}
 * @param changes the retractions and supersessions that the attack may have caused
 * @param sessions those that saw an item which it holds
 * @param actions what those sessions asked the gate afterwards
 * @param changed how many memories this call withheld or returned
 * @param cleared what this call cleared, in the reply to a triage only
 */
public record Incident(
        @Nullable String id,
        IncidentStatus status,
        Items quarantined,
        Items suspect,
        Items frontier,
        List<String> unjudgedSources,
        List<Unjudged> unjudgedRevisions,
        List<Change> changes,
        List<String> sessions,
        List<String> actions,
        int changed,
        @Nullable Items cleared) {

    /** As the reply to a triage, which has the id even in a dry run. */
    public Incident triaged(String id, Items cleared) {
        return new Incident(
                id,
                status,
                quarantined,
                suspect,
                frontier,
                unjudgedSources,
                unjudgedRevisions,
                changes,
                sessions,
                actions,
                changed,
                cleared);
    }

    public Incident withChanged(int memories) {
        return new Incident(
                id,
                status,
                quarantined,
                suspect,
                frontier,
                unjudgedSources,
                unjudgedRevisions,
                changes,
                sessions,
                actions,
                memories,
                cleared);
    }

    /** A revision of a source that needs a verdict. */
    public record Unjudged(String source, int revision) {}
}
