package io.memoryledger.projections.leads;

import io.memoryledger.api.query.ListLeads;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredLead;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.reading.RowScanner;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists leads. */
public final class LeadViews {
    private record Row(int row, ListLeads.Lead lead) {}

    private LeadViews() {}

    public static Answer<ListLeads.LeadPage> list(TenantData tenant, ListLeads query) {
        int before = Page.position(query.cursor(), Integer.MAX_VALUE);
        int last = Math.min(tenant.read(view -> StoredLead.count(view.state())), before - 1);
        Stream<Row> rows = RowScanner.of(
                tenant,
                RowScanner.down(last),
                (view, row) -> new Row(row, describe(new StoredLead(view.state(), row))));
        Page<ListLeads.Lead> page = Page.of(rows, query.limit(), Row::row).map(Row::lead);
        return Answer.withoutText(new ListLeads.LeadPage(page.entries(), page.next()));
    }

    /** Those that the incident was opened for or raised, or whose source is one of its roots. Oldest first. */
    public static List<StoredLead> of(TenantState state, IncidentState incident) {
        return IntStream.rangeClosed(1, StoredLead.count(state))
                .mapToObj(row -> new StoredLead(state, row))
                .filter(lead -> lead.incident().filter(incident.id()::equals).isPresent()
                        || lead.source()
                                .filter(source -> incident.roots().contains(source.ordinal()))
                                .isPresent())
                .toList();
    }

    public static ListLeads.Lead describe(StoredLead lead) {
        return new ListLeads.Lead(
                lead.id(),
                lead.raisedAt(),
                lead.action().map(Action::id).orElse(null),
                lead.source().map(SourceRevision::id).orElse(null),
                lead.source().map(SourceRevision::number).orElse(null),
                lead.memories(),
                lead.incident()
                        .or(() -> lead.source().flatMap(LeadViews::holder))
                        .orElse(null),
                lead.timesRaised());
    }

    private static Optional<String> holder(SourceRevision source) {
        return source.quarantined()
                ? source.state().incidents().stream()
                        .filter(incident -> incident.quarantined().contains(source.ordinal()))
                        .map(IncidentState::id)
                        .findFirst()
                : Optional.empty();
    }
}
