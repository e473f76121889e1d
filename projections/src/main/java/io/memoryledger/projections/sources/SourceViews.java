package io.memoryledger.projections.sources;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.query.GetSource;
import io.memoryledger.api.query.GetSource.RevisionSummary;
import io.memoryledger.api.query.GetSource.SourceDetail;
import io.memoryledger.api.query.ListSources;
import io.memoryledger.api.query.ListSources.SourcePage;
import io.memoryledger.api.query.ListSources.SourceSummary;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.SeenItems;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.Source;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.Descriptions;
import io.memoryledger.projections.reading.ItemTexts;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.reading.RowScanner;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows and lists sources. */
public final class SourceViews {
    private static final int MOST_REVISIONS = 1_000;

    private record Row(int first, SourceSummary summary) {}

    private record WithoutText(
            int ordinal, SourceSummary newest, @Nullable String producer, List<RevisionSummary> revisions) {}

    private SourceViews() {}

    /** Sources are found through their first revisions, whose ordinals are the cursor. */
    public static Answer<SourcePage> list(TenantData tenant, ListSources query) {
        int after = Page.position(query.cursor(), 0);
        String subject = query.subject();
        IntStream ordinals = tenant.read(view -> subject == null
                ? IntStream.rangeClosed(after + 1, view.state().itemCount())
                : IntStream.of(view.state().sourcesOf(subject).stream()
                        .mapToInt(source -> source.revision(1).ordinal())
                        .filter(ordinal -> ordinal > after)
                        .toArray()));
        Stream<Row> found = RowScanner.of(
                tenant,
                ordinals,
                (view, ordinal) -> view.state().item(ordinal) instanceof SourceRevision first && first.number() == 1
                        ? new Row(ordinal, summary(first.source(), view.now()))
                        : null);
        Page<Row> page = Page.of(found, query.limit(), Row::first);
        return Answer.withoutText(
                new SourcePage(page.entries().stream().map(Row::summary).toList(), page.next()));
    }

    public static Answer<SourceDetail> one(TenantData tenant, GetSource query) {
        WithoutText withoutText = tenant.read(view ->
                withoutText(Lookup.source(view.state(), query.id()), revisionAsked(view.state(), query), view.now()));
        ItemTexts texts = ItemTexts.of(tenant, IntStream.of(withoutText.ordinal()));
        RevisionSummary shown = withoutText.revisions().get(0);
        return texts.shownIn(
                tenant,
                new SourceDetail(
                        query.id(),
                        shown.revision(),
                        withoutText.newest().revision(),
                        shown.status(),
                        withoutText.newest().tombstoned(),
                        withoutText.newest().subject(),
                        withoutText.producer(),
                        texts.content(withoutText.ordinal()).orElse(null) instanceof Content.OfSource source
                                ? source.origin()
                                : null,
                        texts.text(withoutText.ordinal()),
                        requireNonNullElse(texts.fields(withoutText.ordinal()), Map.of()),
                        withoutText.revisions()));
    }

    private static @Nullable Integer revisionAsked(TenantState state, GetSource query) {
        String behind = query.behind();
        if (behind == null) {
            return query.revision();
        }
        if (query.revision() != null) {
            throw RefusalCode.INVALID_REQUEST.because("give revision or behind, not both");
        }
        Deque<Item> waiting = new ArrayDeque<>();
        state.action(behind)
                .ifPresentOrElse(
                        action -> SeenItems.before(Descriptions.lastAsk(action))
                                .sightings()
                                .forEach(step -> waiting.push(step.item())),
                        () -> waiting.add(Lookup.memory(state, behind)));
        Set<Item> reached = new HashSet<>(waiting);
        for (Item item = waiting.poll(); item != null; item = waiting.poll()) {
            if (item instanceof SourceRevision revision && revision.id().equals(query.id())) {
                return revision.number();
            }
            item.derivedFrom().stream().filter(reached::add).forEach(waiting::add);
        }
        throw RefusalCode.NOT_FOUND.because("behind: no revision of the source leads to '" + behind + "'");
    }

    private static WithoutText withoutText(Source source, @Nullable Integer asked, Instant now) {
        int newest = source.newest().number();
        int number = requireNonNullElse(asked, newest);
        if (number > newest) {
            throw RefusalCode.NOT_FOUND.because("revision: the source's newest is " + newest);
        }
        List<RevisionSummary> revisions = RowScanner.down(number)
                .limit(MOST_REVISIONS)
                .mapToObj(source::revision)
                .map(each -> new RevisionSummary(
                        each.number(), Descriptions.status(each, now), each.at(), each.registrar(), each.channel()))
                .toList();
        return new WithoutText(
                source.revision(number).ordinal(),
                summary(source, now),
                source.producer().map(Session::id).orElse(null),
                revisions);
    }

    private static SourceSummary summary(Source source, Instant now) {
        SourceRevision newest = source.newest();
        return new SourceSummary(
                source.id(),
                newest.number(),
                Descriptions.status(newest, now),
                source.tombstoned(),
                source.subject(),
                newest.channel(),
                newest.at());
    }
}
