package io.memoryledger.projections.timeline;

import io.memoryledger.api.query.GetTimeline;
import io.memoryledger.api.query.GetTimeline.Timeline;
import io.memoryledger.api.query.GetTimeline.TimelineEntry;
import io.memoryledger.api.query.GetTimelineCsv;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.EventsAt;
import io.memoryledger.projections.reading.Page;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;

/** Builds timelines. They name things by id and have no users' text, so reading one is not recorded. */
public final class Timelines {
    /** Where lists are separated by semicolons, a spreadsheet splits a row there, even inside quotes. */
    private static final Pattern FORMULA_AFTER_SEMICOLON = Pattern.compile(";(?=[\\p{Z}\"]*+[-=+@－＝＋＠])");

    private Timelines() {}

    public static Answer<Timeline> page(TenantData tenant, GetTimeline query) {
        TimelineEvents selected = TimelineEvents.of(tenant, query, Page.position(query.cursor(), -1) + 1L);
        Page<Long> page = Page.of(selected.sequences(), query.limit(), Long::longValue);
        EventsAt events = EventsAt.of(tenant, page.entries().stream());
        EventSentences sentences = new EventSentences(selected.focus());
        List<TimelineEntry> entries = tenant
                .withSubjectIds(page.entries().stream().map(events::get).toList())
                .stream()
                .map(each -> new TimelineEntry(
                        each.sequence(), each.at(), each.actor(), each.type(), sentences.of(each.event())))
                .toList();
        return Answer.withoutText(new Timeline(entries, page.next()));
    }

    public static List<TimelineEntry> whole(TenantData tenant, GetTimeline query) {
        return page(tenant, query.page(Integer.MAX_VALUE, null)).reply().entries();
    }

    /**
     * The ids that users choose occur only inside a sentence, which starts with the ledger's own word and is quoted, so
     * no cell starts as a formula does.
     */
    public static Answer<String> csv(TenantData tenant, GetTimelineCsv query) {
        CSVFormat format =
                CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.NON_NUMERIC).get();
        StringBuilder csv = new StringBuilder("sequence,at,actor,type,sentence\r\n");
        GetTimeline timeline =
                new GetTimeline(query.incident(), query.source(), query.memory(), query.session(), null, null);
        for (TimelineEntry entry : whole(tenant, timeline)) {
            csv.append(format.format(
                            entry.sequence(),
                            entry.at(),
                            entry.actor(),
                            entry.type(),
                            FORMULA_AFTER_SEMICOLON.matcher(entry.sentence()).replaceAll("<U+003B>")))
                    .append("\r\n");
        }
        return Answer.withoutText(csv.toString());
    }
}
