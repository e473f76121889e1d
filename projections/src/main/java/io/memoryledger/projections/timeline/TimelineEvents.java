package io.memoryledger.projections.timeline;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.IncidentEvent.ChangeRef;
import io.memoryledger.api.event.IncidentEvent.ChangesQuestioned;
import io.memoryledger.api.event.IncidentEvent.ChangesUndone;
import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.query.GetTimeline;
import io.memoryledger.core.incident.Descendants;
import io.memoryledger.core.incident.RootsAndVerdicts;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.leads.LeadViews;
import io.memoryledger.projections.reading.ExactlyOne;
import io.memoryledger.projections.reading.LogSearch;
import io.memoryledger.projections.reading.Page;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which events a timeline has.
 *
 * @param sequences rising, and lazy
 * @param focus the ids that sentences name first, where an event lists many
 */
record TimelineEvents(Stream<Long> sequences, Set<String> focus) {
    private static final List<String> MEMORY_FIELDS =
            List.of("memory", "memories", "parents", "copyOf", "supersedes", "superseded", "survivors");
    private static final List<String> SOURCE_FIELDS = List.of("source", "sources", "records");
    private static final List<String> SESSION_FIELDS = List.of("session", "sessions", "continues", "producedBy");

    /** Those from the sequence {@code from} on. */
    static TimelineEvents of(TenantData tenant, GetTimeline query, long from) {
        ExactlyOne.require(
                "incident, source, memory and session",
                query.incident(),
                query.source(),
                query.memory(),
                query.session());
        if (query.incident() != null) {
            return ofIncident(tenant, query.incident(), from);
        }
        String memory = query.memory();
        if (memory != null) {
            long written =
                    tenant.read(view -> Lookup.memory(view.state(), memory).sequence());
            return new TimelineEvents(naming(tenant, MEMORY_FIELDS, memory, Math.max(from, written)), Set.of(memory));
        }
        String source = query.source();
        if (source != null) {
            // A source that was only ever refused has a history too.
            boolean known = tenant.read(view -> view.state().source(source).isPresent());
            if (!known && naming(tenant, SOURCE_FIELDS, source, 0).findAny().isEmpty()) {
                throw Lookup.missing("source", source);
            }
            return new TimelineEvents(naming(tenant, SOURCE_FIELDS, source, from), Set.of(source));
        }
        return ofSession(tenant, requireNonNull(query.session()), from, Page.size(query.limit()));
    }

    private static TimelineEvents ofSession(TenantData tenant, String id, long from, int pageSize) {
        long opened = tenant.read(view -> Lookup.session(view.state(), id).sequence());
        List<Long> followUps = tenant.read(view -> Lookup.session(view.state(), id)
                .steps()
                .filter(step -> step.type() == RecordedStep.Type.ASKED)
                .flatMap(step -> step.action().followUps().stream())
                .filter(sequence -> sequence >= from)
                .toList());
        Stream<Long> own =
                naming(tenant, SESSION_FIELDS, id, Math.max(from, opened)).limit(pageSize + 1L);
        return new TimelineEvents(
                Stream.concat(own, followUps.stream()).distinct().sorted(), Set.of(id));
    }

    private static Stream<ChangeRef> changesIn(Event event) {
        if (event instanceof ChangesQuestioned changes) {
            return changes.questioned().stream();
        }
        return event instanceof ChangesUndone changes ? changes.undone().stream() : Stream.empty();
    }

    private static Stream<Long> naming(TenantData tenant, List<String> fields, String id, long from) {
        return LogSearch.mentioning(
                        tenant, id, from, tenant.read(view -> view.state().size()))
                .filter(leaf -> !leaf.type().equals("PolicySet"))
                .filter(leaf -> fields.stream()
                        .flatMap(field -> leaf.currentData().findValues(field).stream())
                        .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
                        .anyMatch(
                                value -> value.isString() && value.stringValue().equals(id)))
                .map(Leaf::sequence);
    }

    /**
     * How the quarantined items and the frontier came to be, who saw the former, what those sessions asked and changed, and then
     * the incident's own events.
     */
    private static TimelineEvents ofIncident(TenantData tenant, String id, long from) {
        HoldHistory history = new HoldHistory(tenant, tenant, id);
        IntSet quarantined = history.everQuarantined();
        TreeSet<Long> sequences = new TreeSet<>();
        Set<String> focus = tenant.read(view -> {
            TenantState state = view.state();
            IncidentState incident = Lookup.incident(state, id);
            Descendants descendants = HoldHistory.afterVerdicts(state, incident);
            Stream.of(
                            quarantined.intStream(),
                            incident.cleared().intStream(),
                            incident.outside().keySet().stream().mapToInt(Integer::intValue),
                            history.beforeVerdicts(state).frontier().intStream().filter(history.everHeld()::contains))
                    .flatMapToInt(Function.identity())
                    .forEach(ordinal -> sequences.add(state.item(ordinal).sequence()));
            new RootsAndVerdicts(state, incident)
                    .unjudgedOrigins(descendants)
                    .forEach(origin -> sequences.add(origin.sequence()));
            descendants.derived().keySet().forEach((int ordinal) -> state.item(ordinal)
                    .sightings()
                    .forEach(step -> sequences.add(step.sequence())));
            Stream<Action> proposals = history.events().stream()
                    .flatMap(recorded -> Stream.ofNullable(
                            recorded.event() instanceof IncidentEvent.IncidentRetested retest ? retest.action() : null))
                    .map(action -> Lookup.action(state, action));
            Stream.concat(descendants.actions().stream(), proposals).forEach(action -> {
                action.asks().forEach(ask -> sequences.add(ask.sequence()));
                sequences.addAll(action.followUps());
            });
            LeadViews.of(state, incident).forEach(lead -> sequences.addAll(lead.events()));
            return quarantined
                    .intStream()
                    .mapToObj(ordinal -> state.item(ordinal).id())
                    .collect(Collectors.toSet());
        });
        sequences.tailSet(history.end()).clear();
        history.events().forEach(recorded -> sequences.add(recorded.sequence()));
        history.events().stream()
                .flatMap(recorded -> changesIn(recorded.event()))
                .forEach(change -> sequences.add(change.sequence()));
        return new TimelineEvents(sequences.tailSet(from).stream(), focus);
    }
}
