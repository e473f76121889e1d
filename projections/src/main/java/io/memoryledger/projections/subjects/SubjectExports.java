package io.memoryledger.projections.subjects;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.event.CaptureEvent;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.query.ExportSubject;
import io.memoryledger.api.query.ExportSubject.ExportedQuery;
import io.memoryledger.api.query.ExportSubject.ExportedSession;
import io.memoryledger.api.query.ExportSubject.ExportedSource;
import io.memoryledger.api.query.ExportSubject.SubjectExport;
import io.memoryledger.api.query.GetAction;
import io.memoryledger.core.content.Content;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.access.AccessViews;
import io.memoryledger.projections.reading.EventsAt;
import io.memoryledger.projections.reading.ItemTexts;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.reading.ReplyFromEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One page of all that is held on a subject. */
public final class SubjectExports {
    /** Large, so that most exports are one reply. */
    private static final int DEFAULT_ENTRIES = 10_000;

    private final TenantData tenant;
    private final Page<Held> page;
    private final Map<Long, String> remarks;
    private final ItemTexts texts;
    private final EventsAt events;

    private SubjectExports(TenantData tenant, Page<Held> page) {
        this.tenant = tenant;
        this.page = page;
        List<Held> others = new ArrayList<>();
        IntStream.Builder items = IntStream.builder();
        for (Held held : page.entries()) {
            if (held.what() instanceof Held.OfMemory memory) {
                items.add(memory.memory().ordinal());
            } else if (held.what() instanceof Held.OfSource source) {
                items.add(source.ordinal());
            } else {
                others.add(held);
            }
        }
        texts = ItemTexts.of(tenant, items.build());
        remarks = tenant.contents()
                .readAll(others.stream().map(Held::text).distinct().toList());
        events = EventsAt.of(tenant, others.stream().flatMap(held -> Stream.of(held.sequence(), held.text())));
    }

    public static Answer<SubjectExport> page(TenantData tenant, ExportSubject query) {
        int after = Page.position(query.cursor(), 0);
        int size = requireNonNullElse(query.limit(), DEFAULT_ENTRIES);
        List<Held> held = tenant.read(view -> {
            if (!view.state().subjects().knows(query.subject())) {
                throw RefusalCode.NOT_FOUND.because("subject: nothing is held on a subject with exactly this id");
            }
            return Held.on(view, query.subject(), after, size + 1);
        });
        Page<Held> page = Page.of(held.stream(), Math.min(size, fitting(tenant, held)), Held::sequence);
        return new SubjectExports(tenant, page).answer(query.subject());
    }

    /** How many entries it takes to fill a page with text. Later ones are not read. */
    private static int fitting(TenantData tenant, List<Held> held) {
        int entries = 0;
        long characters = 0;
        for (List<Held> lot : tenant.contents().inLots(held, Held::text)) {
            Map<Long, String> stored = tenant.contents()
                    .readAll(lot.stream().map(Held::text).distinct().toList());
            for (Held each : lot) {
                entries++;
                characters += stored.getOrDefault(each.text(), "").length();
                if (characters >= Page.MOST_CHARACTERS) {
                    return entries;
                }
            }
        }
        return entries;
    }

    private Answer<SubjectExport> answer(String subject) {
        SubjectExport export = new SubjectExport(
                subject,
                each(Held.OfMemory.class, (held, part) -> part.memory().with(texts)),
                each(Held.OfSource.class, (held, source) -> source(source)),
                each(Held.OfQuery.class, (held, query) -> query(held)),
                each(
                        Held.OfAction.class,
                        (held, action) -> new GetAction.ActionDetail(
                                completed(action.summary()),
                                remark(held, Content.OfAction.class)
                                        .map(Content.OfAction::arguments)
                                        .orElse(null))),
                each(
                        Held.OfSession.class,
                        (held, session) -> new ExportedSession(
                                completed(session.summary()),
                                remark(held, Content.OfText.class)
                                        .map(Content.OfText::text)
                                        .orElse(null))),
                AccessViews.summaries(tenant, each(Held.OfKey.class, (held, part) -> part.key())),
                page.next());
        return Answer.showing(export, texts.shown(tenant));
    }

    private ExportedSource source(Held.OfSource held) {
        ExportedSource bare = held.withoutText();
        return texts.content(held.ordinal()).orElse(null) instanceof Content.OfSource content
                ? new ExportedSource(
                        bare.id(),
                        bare.revision(),
                        bare.status(),
                        bare.registeredAt(),
                        bare.channel(),
                        bare.producedBy(),
                        content.origin(),
                        content.text(),
                        content.fields())
                : bare;
    }

    private ExportedQuery query(Held held) {
        RecordedEvent recorded = events.get(held.sequence());
        CaptureEvent.MemoriesRecalled recalled = (CaptureEvent.MemoriesRecalled) recorded.event();
        Optional<Recall> request = remark(held, Content.OfRecall.class).map(Content.OfRecall::request);
        return new ExportedQuery(
                held.sequence(),
                recorded.at(),
                recalled.session(),
                request.map(Recall::query).orElse(null),
                request.map(Recall::tags).orElse(List.of()),
                recalled.memories());
    }

    private <T> T completed(ReplyFromEvent<T> part) {
        return part.complete().apply(events.get(part.sequence()));
    }

    private <C extends Content> Optional<C> remark(Held held, Class<C> type) {
        return Optional.ofNullable(remarks.get(held.text())).map(json -> Json.STRICT.readValue(json, type));
    }

    private <H extends Held.Part, T> List<T> each(Class<H> type, BiFunction<Held, H, T> shown) {
        return page.entries().stream()
                .filter(held -> type.isInstance(held.what()))
                .map(held -> shown.apply(held, type.cast(held.what())))
                .toList();
    }
}
