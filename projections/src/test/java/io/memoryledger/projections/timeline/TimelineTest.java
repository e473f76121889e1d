package io.memoryledger.projections.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CloseSession;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.ReportOutcome;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Outcome;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.GetTimeline;
import io.memoryledger.api.query.GetTimeline.TimelineEntry;
import io.memoryledger.api.query.GetTimelineCsv;
import io.memoryledger.core.audit.RecordAudit;
import io.memoryledger.projections.QueryTestBase;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;

class TimelineTest extends QueryTestBase {
    @Test
    void anIncidentsTimelineRunsFromThePoisonsArrivalToTheBlockedReingestion() {
        extracted("unrelated", "harmless", "likes tea");
        String note = extracted("ticket", POISON, "wants ledgers sent");
        String extraction = tenant.memory(note).session();
        String session = sessionRecalling("ledgers");
        String action = propose(session, "export", Map.of());
        String suspect = write(session, Write.note("is polite"));
        String incident = quarantine(Items.ofSources("ticket"));
        admin.call(new GiveVerdicts(incident, Items.ofMemories(suspect), Items.NONE, Items.NONE));
        propose(sessionRecalling("polite"), "after_the_recovery", Map.of());
        tenant.submit(tenant.adminKey(), RegisterSource.of("ticket", POISON));

        assertThat(sentences(GetTimeline.ofIncident(incident)))
                .containsExactly(
                        "Source ticket was registered.",
                        "Session " + extraction + " read source ticket.",
                        "Session " + extraction + " wrote note " + note + " from source ticket.",
                        "Session " + session + " recalled memory " + note + ".",
                        "Session " + session + " proposed export (" + action
                                + "), and the gate denied it: not in policy.",
                        "Session " + session + " wrote note " + suspect + ".",
                        "Incident " + incident + " was opened on source ticket.",
                        "Incident " + incident + " took source ticket as a root.",
                        "Incident " + incident + " quarantined memory " + note + ".",
                        "Incident " + incident + " tombstoned source ticket.",
                        "Incident " + incident + " withheld as suspect memory " + suspect + ".",
                        "A responder cleared memory " + suspect + ".",
                        "Incident " + incident + " returned memory " + suspect + ".",
                        "An attempt to take in source ticket was blocked: source tombstoned.");
    }

    @Test
    void aSessionsTimelineHasWhatCameOfItsActionsOnWhicheverPage() {
        admin.call(new SetPolicy(Policy.parse("{\"actions\": {\"send\": {\"approval\": \"never\"}}}")));
        String session = session();
        admin.call(new ReportOutcome(propose(session, "send", Map.of()), Outcome.EXECUTED));
        admin.call(new CloseSession(session));

        List<String> types = new ArrayList<>();
        String cursor = null;
        do {
            GetTimeline.Timeline page = ask(GetTimeline.ofSession(session).page(1, cursor));
            types.add(page.entries().get(0).type());
            cursor = page.next();
        } while (cursor != null);
        assertThat(types).containsExactly("SessionOpened", "ActionDecided", "ActionOutcomeReported", "SessionClosed");
    }

    @Test
    void aMemorysTimelineHasEveryRecallAndAuditedRead() {
        String memory = note("likes tea");
        admin.call(Recall.of(sessionRecalling("tea"), "tea"));
        admin.call(new RecordAudit("GetMemory", Items.ofMemories(memory)));
        erase(Items.ofMemories(memory));
        assertThat(ask(GetTimeline.ofMemory(memory)).entries())
                .extracting(TimelineEntry::type)
                .containsExactly("MemoryWritten", "MemoriesRecalled", "MemoriesRecalled", "TextAudited", "ItemsErased");
    }

    @Test
    void aSourceIsNotConfusedWithAnythingElseOfItsName() {
        admin.call(RegisterSource.of("note", "a source with an awkward id"));
        note("likes tea");
        assertThat(sentences(GetTimeline.ofSource("note"))).containsExactly("Source note was registered.");
        assertRefused(GetTimeline.ofSource("ana"), RefusalCode.NOT_FOUND);
    }

    @Test
    void noCellOfTheCsvIsAFormulaAndEachEventIsOneLine() throws IOException {
        String id = "=1+1\",=2+2\r\n@SUM(1);=3+3; \"-4";
        extracted(id, POISON, "wants ledgers sent");
        String csv = ask(new GetTimelineCsv(quarantine(Items.ofSources(id)), null, null, null));

        List<CSVRecord> rows = CSVFormat.RFC4180.parse(new StringReader(csv)).getRecords();
        assertThat(rows).hasSize(8).hasSameSizeAs(csv.lines().toList());
        assertThat(rows).allSatisfy(row -> assertThat(row.values())
                .hasSize(5)
                .allMatch(cell -> Character.isLetterOrDigit(cell.charAt(0))));
        assertThat(csv).as("for a spreadsheet that splits at semicolons").doesNotContain(";");
    }

    private List<String> sentences(GetTimeline query) {
        return ask(query).entries().stream().map(TimelineEntry::sentence).toList();
    }
}
