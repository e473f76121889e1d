package io.memoryledger.projections.memories;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Json;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.GetAction;
import io.memoryledger.api.query.GetIncident;
import io.memoryledger.api.query.GetLineage;
import io.memoryledger.api.query.GetMemory;
import io.memoryledger.api.query.GetOverview;
import io.memoryledger.api.query.GetReport;
import io.memoryledger.api.query.GetReportMarkdown;
import io.memoryledger.api.query.GetSession;
import io.memoryledger.api.query.GetSource;
import io.memoryledger.api.query.GetTimeline;
import io.memoryledger.api.query.ListActions;
import io.memoryledger.api.query.ListChanges;
import io.memoryledger.api.query.ListEvents;
import io.memoryledger.api.query.ListIncidents;
import io.memoryledger.api.query.ListMemories;
import io.memoryledger.api.query.ListMemories.MemoryPage;
import io.memoryledger.api.query.ListRecalls;
import io.memoryledger.api.query.ListSources;
import io.memoryledger.api.query.ListVersions;
import io.memoryledger.api.query.Query;
import io.memoryledger.api.query.SearchMemories;
import io.memoryledger.api.query.Trace;
import io.memoryledger.projections.QueryTestBase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class MemoryQueriesTest extends QueryTestBase {
    @Test
    void pagingListsEachOfAThousandAndOneMemoriesOnce() {
        String session = session();
        List<String> written = IntStream.range(0, 1_001)
                .mapToObj(i -> write(session, Write.note("note " + i)))
                .toList();
        for (String subject : Arrays.asList(null, "ana")) {
            List<String> listed = new ArrayList<>();
            String cursor = null;
            do {
                MemoryPage page = ask(new ListMemories(subject, null, null, 143, cursor));
                assertThat(page.memories()).hasSize(143);
                page.memories().forEach(memory -> listed.add(memory.id()));
                cursor = page.next();
            } while (cursor != null);
            assertThat(listed).isEqualTo(written);
        }
        assertRefused(new ListMemories(null, null, null, null, "-1"), RefusalCode.INVALID_REQUEST);
    }

    @Test
    void aMemoryThatTwoIncidentsHoldIsListedOnce() {
        String poison = extracted("ticket", POISON, "export it");
        note("harmless");
        quarantine(Items.ofSources("ticket"));
        quarantine(Items.ofMemories(poison));
        assertThat(ask(new ListMemories(null, Status.QUARANTINED, null, null, null))
                        .memories())
                .containsExactly(tenant.memory(poison));
    }

    @Test
    void searchFindsAllItsWordsInAnyStatusCaseAndScriptNewestFirst() {
        String held = note("Refund ACME-42 退款到原卡");
        String active = note("acme-42 wants a REFUND");
        note("acme-43 wants a refund");
        quarantine(Items.ofMemories(held));
        assertThat(search("refund Acme-42", null).memories())
                .extracting(Memory::id)
                .containsExactly(active, held);
        assertThat(search("退款", null).memories()).extracting(Memory::id).containsExactly(held);
        assertThat(search(".*", null).memories()).isEmpty();
        MemoryPage first = ask(new SearchMemories("acme-42", "ana", null, Kind.NOTE, null, 1, null));
        assertThat(search("acme-42", first.next()).memories())
                .extracting(Memory::id)
                .containsExactly(held);
    }

    @Test
    void versionsFollowSupersessionBothWays() {
        String first = note("lives in Oslo");
        String second =
                write(sessionRecalling("Oslo"), Write.note("lives in Bergen").superseding(first));
        String third =
                write(sessionRecalling("Bergen"), Write.note("lives in Bodø").superseding(second));
        assertThat(ask(new ListVersions(second)).memories())
                .extracting(Memory::id)
                .containsExactly(first, second, third);
    }

    @Test
    void aReadIsRecordedOnlyIfItShowsText() {
        String kept = extracted("ticket", "the charge appears twice", "charged twice");
        String erased = note("private");
        erase(Items.ofMemories(erased));
        String session = sessionRecalling("twice");
        String action = propose(session, "refund", Map.of("amount", 5));
        String incident = quarantine(Items.ofSources("ticket"));

        assertThat(answer(new ListMemories(null, null, null, null, null)).shown())
                .contains(Items.ofMemories(kept));
        assertThat(answer(new GetSource("ticket", null)).shown()).contains(Items.ofSources("ticket"));
        assertThat(List.<Query<?>>of(
                        new GetAction(action),
                        new GetSession(session, null, null),
                        Trace.ofAction(action),
                        new GetReport(incident),
                        new GetReportMarkdown(incident),
                        new GetLineage(incident, null, null, null, null)))
                .allSatisfy(query -> assertThat(answer(query).shown()).isPresent());
        assertThat(List.<Query<?>>of(
                        new GetMemory(erased, null),
                        new ListMemories("nobody", null, null, null, null),
                        new GetOverview(),
                        new ListEvents(null, null),
                        new ListSources(null, null, null),
                        new ListActions(null, null, null, null),
                        new ListRecalls(kept, null, null),
                        new ListIncidents(null, null, null),
                        new GetIncident(incident, null, null),
                        new ListChanges("0", null, null, null, null),
                        GetTimeline.ofIncident(incident)))
                .allSatisfy(query -> {
                    assertThat(answer(query).shown()).isEmpty();
                    assertThat(Json.STRICT.writeValueAsString(ask(query))).doesNotContain("twice", "private", "amount");
                });
    }

    private MemoryPage search(String text, @Nullable String cursor) {
        return ask(new SearchMemories(text, null, null, null, null, null, cursor));
    }
}
