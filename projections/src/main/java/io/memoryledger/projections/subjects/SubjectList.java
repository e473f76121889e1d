package io.memoryledger.projections.subjects;

import io.memoryledger.api.query.ListSubjects;
import io.memoryledger.api.query.ListSubjects.SubjectPage;
import io.memoryledger.api.query.ListSubjects.SubjectSummary;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.reading.RowScanner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists subjects. */
public final class SubjectList {
    private record Row(int row, String handle) {}

    private SubjectList() {}

    public static Answer<SubjectPage> page(TenantData tenant, ListSubjects query) {
        IntStream rows = IntStream.rangeClosed(
                Page.position(query.cursor(), 0) + 1,
                tenant.read(view -> view.state().subjects().rowCount()));
        Stream<Row> found = RowScanner.of(tenant, rows, (view, row) -> view.state()
                .subjects()
                .handleAt(row)
                .map(handle -> new Row(row, handle))
                .orElse(null));
        // A read for each, since counting goes through all that the subject has.
        Page<SubjectSummary> page = Page.of(found, query.limit(), Row::row)
                .map(row -> tenant.read(view -> summary(view.state(), row.handle())));
        return Answer.withoutText(new SubjectPage(page.entries(), page.next()));
    }

    private static SubjectSummary summary(TenantState state, String subject) {
        return new SubjectSummary(
                subject,
                state.subjects().erased(subject),
                (int) state.memoriesOf(subject).stream()
                        .filter(memory -> !memory.erased())
                        .count(),
                (int) state.sourcesOf(subject).stream()
                        .filter(source -> !source.newest().erased())
                        .count(),
                state.sessionsOf(subject).size());
    }
}
