package io.memoryledger.core.state;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.event.LeadEvent.LeadRaised;
import io.memoryledger.api.event.Revision;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A lead, with all its repeats. */
public record StoredLead(TenantState state, int row) {
    /** Their rows run from 1 to this. */
    public static int count(TenantState state) {
        return state.tables.leads.ids.size();
    }

    /** The lead of which this one would be a repeat. */
    public static Optional<StoredLead> repeatedBy(TenantState state, LeadRaised raised) {
        return at(state, state.tables.leads.keys.find(keyOf(raised)));
    }

    public static Optional<StoredLead> of(Action action) {
        return at(action.state(), action.state().tables.leads.ofAction.get(action.row()));
    }

    /** The actions for which a lead has opened an incident after this time. */
    public static List<Action> quarantinesAfter(TenantState state, Instant time) {
        LeadTable leads = state.tables.leads;
        return IntStream.iterate(
                        leads.quarantines.last(),
                        each -> each > 0 && leads.quarantinedAt.get(each) > time.toEpochMilli(),
                        each -> each - 1)
                .mapToObj(each -> new Action(state, leads.quarantinedFor.get(each)))
                .toList();
    }

    public String id() {
        return table().ids.name(row);
    }

    public Instant raisedAt() {
        return Instant.ofEpochMilli(table().at.get(row));
    }

    public Optional<Action> action() {
        return Optional.of(table().action.get(row)).filter(first -> first != 0).map(first -> new Action(state, first));
    }

    public Optional<SourceRevision> source() {
        return Optional.of(table().source.get(row)).filter(item -> item != 0).map(item ->
                (SourceRevision) state.item(item));
    }

    public List<String> memories() {
        return table().memories.oldestFirst(row, memory -> new StoredMemory(state, memory).id());
    }

    /** The one that it opened, or that raised it. */
    public Optional<String> incident() {
        return Optional.ofNullable(
                state.tables.labels.nameOrNull(table().incident.get(row)));
    }

    public int timesRaised() {
        return table().count.get(row);
    }

    /** The sequences of its events. */
    public List<Long> events() {
        return table().events.oldestFirst(row, Long::valueOf);
    }

    /** Its source, or with none its first memory; and the incident, if one raised it. */
    static String keyOf(LeadRaised raised) {
        Revision source = raised.source();
        return requireNonNullElse(raised.incident(), "") + " "
                + (source == null ? raised.memories().get(0) : source.revision() + "@" + source.source());
    }

    private static Optional<StoredLead> at(TenantState state, int row) {
        return row == 0 ? Optional.empty() : Optional.of(new StoredLead(state, row));
    }

    private LeadTable table() {
        return state.tables.leads;
    }
}
