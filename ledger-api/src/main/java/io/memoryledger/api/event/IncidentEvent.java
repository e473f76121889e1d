package io.memoryledger.api.event;

import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Outside;
import io.memoryledger.api.model.Retest;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.TriageMethod;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps of a recovery. */
public sealed interface IncidentEvent extends Event {
    String incident();

    /**
     * The content is the reason.
     *
     * @param digest of the roots, by which the same incident is known when it is opened again
     */
    record IncidentOpened(
            String incident,
            Roots roots,
            Digest digest,
            @Override String commitment) implements IncidentEvent {}

    /** What the named roots, a selector or a confirmation resolved to, and the copies of what is quarantined. */
    record RootsAdded(String incident, ItemRefs roots, ItemRefs copies) implements IncidentEvent {}

    record VerdictsGiven(String incident, ItemRefs cleared, ItemRefs confirmed, Items released)
            implements IncidentEvent {}

    /**
     * The verdicts of triage, which are no person's.
     *
     * @param method absent if the earlier clears were all taken back unjudged, because the held text grew
     * @param takenBack what triage had cleared, and no longer does
     */
    record SuspectsTriaged(String incident, @Nullable TriageMethod method, ItemRefs cleared, ItemRefs takenBack)
            implements IncidentEvent {}

    record MemoriesQuarantined(String incident, List<String> memories) implements IncidentEvent {}

    /** Quarantines these revisions, and bars the source from being read or registered. */
    record SourceTombstoned(String incident, String source, List<Integer> revisions) implements IncidentEvent {}

    record TombstoneLifted(String incident, String source) implements IncidentEvent {}

    /** A restore lost the quarantined items with these texts. Copies are refused until the incident is withdrawn. */
    record TextsBarred(String incident, List<Digest> fingerprints) implements IncidentEvent {}

    record ItemsSuspected(String incident, ItemRefs items) implements IncidentEvent {}

    /**
     * These are suspects even if no edge leads to them, for as long as {@code via} is quarantined. A clear of them by triage is taken back.
     *
     * @param via the one quarantined item that they are like, or that was recalled before they were written
     */
    record OutsideSuspectsFound(String incident, Outside reason, ItemRefs via, ItemRefs items)
            implements IncidentEvent {}

    /** The incident has looked outside its lineage, and watches for other signs from now on. */
    record LookedOutside(String incident, List<WatchedSign> watched, List<Digest> dropped) implements IncidentEvent {}

    /** This incident holds them no longer. Another one may. */
    record ItemsReturned(String incident, ItemRefs items) implements IncidentEvent {}

    /**
     * Retractions and supersessions that may be the attack's. They keep their force until they are undone, even while
     * the replacement is withheld. The {@code dropped} ones no longer concern this incident.
     */
    record ChangesQuestioned(String incident, List<ChangeRef> questioned, List<ChangeRef> dropped)
            implements IncidentEvent {}

    /** A responder's verdicts on retractions and supersessions. Each replaces any earlier verdict on that change. */
    record ChangesJudged(String incident, List<ChangeRef> cleared, List<ChangeRef> confirmed)
            implements IncidentEvent {}

    /** Retractions and supersessions that were the attack's lose their force, or have it {@code reinstated}. */
    record ChangesUndone(String incident, List<ChangeRef> undone, List<ChangeRef> reinstated)
            implements IncidentEvent {}

    /** The retraction or supersession of {@code memory} by the event at {@code sequence}. */
    record ChangeRef(String memory, long sequence) {}

    /** The content is the marker. */
    record IncidentRetested(
            String incident,
            Retest result,
            List<String> survivors,
            @Nullable String action,
            @Override String commitment)
            implements IncidentEvent {}

    record IncidentClosed(String incident) implements IncidentEvent {}

    /** A closed incident has work left after all. New roots and suspects reopen one without this event. */
    record IncidentReopened(String incident) implements IncidentEvent {}

    /** The content is the reason. */
    record IncidentWithdrawn(String incident, @Override String commitment) implements IncidentEvent {}
}
