package io.memoryledger.core.incident;

import io.memoryledger.api.model.Kind;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.SeenItems;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A memory that a key wrote soon after it recalled poison for the same subject, in a session with no link to that
 * recall. A host that opens a new session for each write leaves these, and the lineage then says nothing about them.
 *
 * @param recalling the session that had the poison
 */
public record UnlinkedWrite(StoredMemory memory, Session recalling, StoredMemory poison) {
    private static final Duration SOON = Duration.ofHours(1);

    /** A key at work for one subject. */
    public record Caller(String key, String subject) {}

    private record Exposure(RecordedStep recall, StoredMemory poison) {}

    /** Oldest first. It leaves out what the lineage accounts for, and keeps what the incident suspects without an edge. */
    static List<UnlinkedWrite> all(RootsAndVerdicts verdicts, Descendants descendants) {
        List<UnlinkedWrite> all = new ArrayList<>();
        exposures(verdicts.state, verdicts.incident, descendants.derived().keySet())
                .forEach((caller, recalls) -> {
                    for (StoredMemory memory : verdicts.state.memoriesOf(caller.subject())) {
                        Map.Entry<Long, Exposure> last = recalls.lowerEntry(memory.sequence());
                        if (last != null
                                && memory.writer().equals(caller.key())
                                && isOutsideLineage(verdicts, descendants, memory.ordinal())
                                && follows(memory, last.getValue())) {
                            all.add(new UnlinkedWrite(
                                    memory,
                                    last.getValue().recall().session(),
                                    last.getValue().poison()));
                        }
                    }
                });
        all.sort(Comparator.comparingInt(write -> write.memory().ordinal()));
        return all;
    }

    /** For each caller that recalled something which the incident quarantines, until when its writes count. */
    public static Map<Caller, Instant> deadlines(TenantState state, IncidentState incident) {
        Map<Caller, Instant> deadlines = new HashMap<>();
        exposures(state, incident, incident.quarantined())
                .forEach((caller, recalls) -> deadlines.put(
                        caller,
                        recalls.lastEntry().getValue().recall().recalledAt().plus(SOON)));
        return deadlines;
    }

    /** No model words a fact, an imported note or a conversation's quote of a message. */
    public static boolean isWordedByModel(StoredMemory memory) {
        return memory.hasExposedEdges()
                || (memory.kind() == Kind.QUOTE && !memory.session().inConversation());
    }

    /** The recalls that gave a session poison, and its later ones until the incident was opened. */
    private static Map<Caller, NavigableMap<Long, Exposure>> exposures(
            TenantState state, IncidentState incident, IntSet quarantined) {
        Map<Session, RecordedStep> firstSightings = new HashMap<>();
        quarantined
                .intStream()
                .mapToObj(state::item)
                .filter(StoredMemory.class::isInstance)
                .flatMap(poison -> poison.sightings().stream())
                .forEach(step -> firstSightings.merge(
                        step.session(), step, (one, other) -> one.row() < other.row() ? one : other));
        long openedAt = incident.openedAt() == 0 ? Long.MAX_VALUE : incident.openedAt();
        Map<Caller, NavigableMap<Long, Exposure>> exposures = new HashMap<>();
        firstSightings.forEach((session, sighting) -> session.steps()
                .filter(step -> step.type() == RecordedStep.Type.QUERIED && step.sequence() >= sighting.sequence())
                .takeWhile(step -> step.sequence() < openedAt || step.sequence() == sighting.sequence())
                .forEach(recall -> exposures
                        .computeIfAbsent(new Caller(recall.recaller(), session.subject()), first -> new TreeMap<>())
                        .put(recall.sequence(), new Exposure(recall, (StoredMemory) sighting.item()))));
        return exposures;
    }

    private static boolean isOutsideLineage(RootsAndVerdicts verdicts, Descendants descendants, int ordinal) {
        return verdicts.outside.containsKey(ordinal)
                || !(descendants.derived().containsKey(ordinal)
                        || descendants.exposed().containsKey(ordinal)
                        || verdicts.cleared.contains(ordinal)
                        || verdicts.released.contains(ordinal));
    }

    private static boolean follows(StoredMemory memory, Exposure exposure) {
        return isWordedByModel(memory)
                && memory.at().getEpochSecond() - exposure.recall().recalledAt().getEpochSecond() <= SOON.toSeconds()
                && !memory.session().equals(exposure.recall().session())
                && !SeenItems.before(memory.authoredAt().orElseThrow()).includes(exposure.poison());
    }
}
