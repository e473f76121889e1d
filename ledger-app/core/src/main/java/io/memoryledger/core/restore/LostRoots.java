package io.memoryledger.core.restore;

import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.event.Revision;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the copies of named and confirmed roots among items that the incident never met. A backup has such items when
 * the incident was opened after a restore of an older one.
 */
final class LostRoots {
    private final Set<Named> memories = new HashSet<>();
    private final Set<Named> sources = new HashSet<>();

    private record Named(String incident, String id) {}

    /** Gives the step that adds those copies, if this event quarantines such a root. */
    Optional<IncidentEvent> follow(IncidentEvent event, Map<String, Digest> texts, TenantState state, long shared) {
        String incident = event.incident();
        if (event instanceof IncidentEvent.IncidentOpened opened) {
            note(incident, opened.roots().memories(), opened.roots().sources().stream());
        } else if (event instanceof IncidentEvent.VerdictsGiven verdicts) {
            note(
                    incident,
                    verdicts.confirmed().memories(),
                    verdicts.confirmed().sources().stream().map(Revision::source));
        }
        String source = event instanceof IncidentEvent.SourceTombstoned tombstoned ? tombstoned.source() : null;
        List<Item> copies = texts.entrySet().stream()
                .filter(text -> source == null
                        ? memories.contains(new Named(incident, text.getKey()))
                        : sources.contains(new Named(incident, source)))
                .map(Map.Entry::getValue)
                .distinct()
                .flatMap(state::copies)
                .filter(copy -> copy.sequence() >= shared)
                .filter(copy -> !texts.containsKey(Safeguard.nameOf(copy)))
                // A source is no copy of itself.
                .filter(copy -> !(copy instanceof SourceRevision && copy.id().equals(source)))
                .toList();
        return copies.isEmpty()
                ? Optional.empty()
                : Optional.of(new IncidentEvent.RootsAdded(
                        incident,
                        new ItemRefs(List.of(), List.of()),
                        ItemLists.refs(state, ItemLists.ordinals(copies.stream()))));
    }

    private void note(String incident, List<String> memoryIds, Stream<String> sourceIds) {
        memoryIds.forEach(id -> memories.add(new Named(incident, id)));
        sourceIds.forEach(id -> sources.add(new Named(incident, id)));
    }
}
