package io.memoryledger.projections.incident;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.query.GetIncident.EvidenceGap;
import io.memoryledger.api.query.GetIncident.Held;
import io.memoryledger.api.query.GetIncident.Reconstruction;
import io.memoryledger.api.query.GetIncident.Why;
import io.memoryledger.core.incident.Descendants;
import io.memoryledger.core.incident.QuestionedChanges;
import io.memoryledger.core.incident.RootsAndVerdicts;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.projections.reading.Descriptions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Explains what an incident holds, from the same walk that decided it. Used under the read lock only. */
final class HoldExplanations {
    final Descendants descendants;
    private final TenantState state;
    private final Instant now;
    private final IncidentState incident;
    private final RootsAndVerdicts rootsAndVerdicts;

    HoldExplanations(LedgerView view, IncidentState incident) {
        this.state = view.state();
        this.now = view.now();
        this.incident = incident;
        rootsAndVerdicts = new RootsAndVerdicts(state, incident);
        descendants = rootsAndVerdicts.descendants();
    }

    /** The quarantined, the frontier, and the other suspects; each group oldest first. */
    List<Integer> inOrder() {
        return Stream.of(
                        descendants.derived().keySet().intStream(),
                        descendants.frontier().intStream(),
                        descendants.exposed().keySet().intStream().filter(each -> !descendants
                                .frontier()
                                .contains(each)))
                .flatMap(group -> group.sorted().boxed())
                .toList();
    }

    Held held(int ordinal) {
        Item item = state.item(ordinal);
        boolean quarantined = descendants.derived().containsKey(ordinal);
        int cause = (quarantined ? descendants.derived() : descendants.exposed()).get(ordinal);
        Item via = cause == 0 ? null : state.item(cause);
        Why why;
        if (via == null) {
            why = incident.roots().contains(ordinal) ? Why.ROOT : Why.COPY;
        } else if (descendants.withoutEdge().contains(ordinal)) {
            why = Why.valueOf(
                    requireNonNull(incident.outside().get(ordinal)).reason().name());
        } else {
            why = item.derivedFrom().contains(via) ? Why.DERIVED : Why.EXPOSED;
        }
        return new Held(
                Descriptions.type(item),
                item.id(),
                Descriptions.revision(item),
                quarantined ? Status.QUARANTINED : Status.SUSPECT,
                why,
                descendants.frontier().contains(ordinal),
                via == null ? null : Descriptions.type(via),
                via == null ? null : via.id(),
                via == null ? null : Descriptions.revision(via));
    }

    List<SourceRevision> unjudgedRevisions() {
        return rootsAndVerdicts.unjudgedOrigins(descendants);
    }

    QuestionedChanges changes() {
        return new QuestionedChanges(rootsAndVerdicts, descendants);
    }

    List<String> unjudgedSources() {
        return unjudgedRevisions().stream().map(Item::id).distinct().toList();
    }

    List<EvidenceGap> evidenceGaps() {
        return Stream.concat(imports(), unlinkedWrites()).toList();
    }

    private Stream<EvidenceGap> unlinkedWrites() {
        Map<String, List<StoredMemory>> bySession = new LinkedHashMap<>();
        rootsAndVerdicts.unlinkedWrites(descendants).forEach(write -> bySession
                .computeIfAbsent(write.recalling().id(), first -> new ArrayList<>())
                .add(write.memory()));
        return bySession.entrySet().stream()
                .map(session -> new EvidenceGap(
                        null,
                        (int) session.getValue().stream()
                                .filter(memory -> incident.holds(memory.ordinal()))
                                .count(),
                        session.getKey(),
                        session.getValue().stream().map(Item::id).toList()));
    }

    private Stream<EvidenceGap> imports() {
        Map<String, Integer> byFile = new TreeMap<>();
        IntStream.concat(
                        descendants.derived().keySet().intStream(),
                        descendants.exposed().keySet().intStream())
                .mapToObj(state::item)
                .forEach(item -> {
                    if (item instanceof StoredMemory memory) {
                        memory.origins().stream()
                                .filter(origin -> origin.newest().imported())
                                .forEach(file -> byFile.merge(file.id(), 1, Integer::sum));
                    } else if (((SourceRevision) item).imported()) {
                        byFile.putIfAbsent(item.id(), 0);
                    }
                });
        return byFile.entrySet().stream().map(file -> new EvidenceGap(file.getKey(), file.getValue()));
    }

    /** Only for memories quarantined through a parent: a root's own parents are what may have poisoned it. */
    List<Reconstruction> reconstructions() {
        List<Reconstruction> found = new ArrayList<>();
        descendants
                .derived()
                .keySet()
                .intStream()
                .sorted()
                .mapToObj(state::item)
                .forEach(item -> {
                    List<Item> parents = item.derivedFrom();
                    if (parents.stream().anyMatch(Item::quarantined)) {
                        Items clean = ItemLists.items(
                                state, ItemLists.ordinals(parents.stream().filter(this::usable)));
                        if (clean.size() > 0) {
                            found.add(new Reconstruction(item.id(), clean.memories(), clean.sources()));
                        }
                    }
                });
        return found;
    }

    private boolean usable(Item parent) {
        return Descriptions.status(parent, now) == Status.ACTIVE
                && !(parent instanceof SourceRevision revision
                        && revision.source().tombstoned());
    }
}
