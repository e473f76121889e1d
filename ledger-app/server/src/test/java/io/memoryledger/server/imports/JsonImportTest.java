package io.memoryledger.server.imports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.memoryledger.api.Json;
import io.memoryledger.api.model.JsonMaps;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JsonImportTest extends ImportFileCase {
    private static final String TEA =
            json("{'id':'1','memory':'Likes tea','user_id':'ana','categories':['food'],'extra':{'a':[1]},"
                    + "'metadata':{'source':'chat'},'created_at':'2025-01-02T03:00:00-08:00'}");
    private static final String ENTITY = json("{'name':'Ana','entityType':'person','observations':['Likes tea',' ']}");
    private static final String RELATION = json("{'from':'Ana','to':'Acme','relationType':'runs'}");

    @Test
    void everyShapeOfMem0GivesTheSameNote() throws IOException {
        Instant at = Instant.parse("2025-01-02T11:00:00Z");
        for (String shape : List.of(
                "[@]",
                "@",
                "{'results':[@]}",
                "{'results':{'results':[@]}}",
                "{'count':1,'next':null,'previous':null,'results':[@]}")) {
            String content = json(shape).replace("@", TEA);
            assertThat(notes(content))
                    .containsExactly(new ImportedNote(
                            "Likes tea",
                            List.of("food"),
                            at,
                            "chat",
                            "ana",
                            null,
                            JsonMaps.of(Map.of("source", "chat")),
                            1));
            assertThat(file(content).validate().warnings()).isEmpty();
        }
    }

    @Test
    void mem0sTypeScriptAndFirstReleasesNameTheirUsersToo() throws IOException {
        Instant at = Instant.parse("2025-01-02T00:00:00Z");
        assertThat(notes(json("[{'memory':'a','userId':'ana','createdAt':'2025-01-02','expirationDate':'2025-01-02'},"
                        + "{'text':'b','metadata':{'user_id':'ben','data':'b'}}]")))
                .containsExactly(
                        new ImportedNote(
                                "a", List.of(), at, null, "ana", Instant.parse("2025-01-03T00:00:00Z"), Map.of(), 1),
                        new ImportedNote(
                                "b",
                                List.of(),
                                null,
                                null,
                                "ben",
                                null,
                                JsonMaps.of(Map.of("user_id", "ben", "data", "b")),
                                1));
    }

    @Test
    void mem0sReplacementsUpdatesMetadataAndLastValidDayAreKept() throws IOException {
        List<ImportedNote> notes = notes(json("""
                [{'memory':'Lives in Faro','replaced_by':'m2'},
                 {'memory':'Lives in Braga','replaced_by':null,'created_at':'2020-01-01','updated_at':'2024-05-06','agent_id':'travel',
                  'metadata':{'expiration_date':'2030-12-31','trip':{'n':1.50}}},
                 {'memory':'Has a pass','expiration_date':'2030-12-31T08:00:00Z'}]
                """));

        assertThat(notes)
                .extracting(ImportedNote::text, ImportedNote::claimedAt, ImportedNote::expiresAt)
                .containsExactly(
                        tuple(
                                "Lives in Braga",
                                Instant.parse("2024-05-06T00:00:00Z"),
                                Instant.parse("2031-01-01T00:00:00Z")),
                        tuple("Has a pass", null, Instant.parse("2030-12-31T08:00:00Z")));
        assertThat(Json.STRICT.writeValueAsString(notes.get(0).metadata()))
                .isEqualTo(json("{'expiration_date':'2030-12-31','trip':{'n':1.50},'agent_id':'travel'}"));
        assertThat(notes.get(0).tags()).containsExactly("@agent:travel");
        assertRefused(json("{'memory':'a','metadata':{'a':'" + "x".repeat(20_000) + "'}}"), 1, "metadata");
    }

    @Test
    void anExportOfMem0sDefaultSizeIsProbablyCutShort() throws IOException {
        String twenty = (TEA + ",").repeat(19) + TEA;

        assertThat(file(json("{'results':[") + twenty + "]}").validate().warnings())
                .singleElement()
                .asString()
                .contains("exactly 20");
        assertThat(file("[" + twenty + "," + TEA + "]").validate().warnings()).isEmpty();
        assertThat(file(json("{'next':null,'results':[") + twenty + "]}")
                        .validate()
                        .warnings())
                .isEmpty();
    }

    @Test
    void aGraphKeepsItsTimesAndMayHaveObservationsAsObjects() throws IOException {
        assertThat(notes(json("""
                        {'name':'Ana','createdAt':'2021-01-01','observations':['a',{'text':'b','timestamp':1700000000000},{'content':'c'}]}
                        {'from':'Ana','to':'Acme','relationType':'runs','createdAt':'2021-01-01','lastModified':'2022-01-01'}
                        """)))
                .map(note -> note.text() + " " + note.claimedAt())
                .containsExactly(
                        "Ana: a 2021-01-01T00:00:00Z",
                        "Ana: b 2023-11-14T22:13:20Z",
                        "Ana: c 2021-01-01T00:00:00Z",
                        "Ana runs Acme 2022-01-01T00:00:00Z");
        assertRefused(json("{'name':'Ana','observations':[{'note':'a'}]}"), 1, "'text'");
    }

    @Test
    void jsonInsideAStringIsReadAsJson() throws IOException {
        String quoted = Json.STRICT.writeValueAsString("[\n  " + TEA + "]");

        for (String shape : List.of("@", "\n@\n", "[@]", "{\"results\":@}", Json.STRICT.writeValueAsString(quoted))) {
            assertThat(texts(shape.replace("@", quoted))).as(shape).containsExactly("Likes tea");
        }
        assertRefused("\n" + Json.STRICT.writeValueAsString("[\n\n" + TEA), 2, "not valid JSON");
        assertThat(texts("\"[sic] is Latin\", she said")).hasSize(1);
    }

    @Test
    void anotherFormatIsRefusedWithThoseThatAreRead() throws IOException {
        for (String name : List.of("notes.csv", "export.zip", "other.json")) {
            ImportFile other =
                    new ImportFile(Files.writeString(folder.resolve(name), name.endsWith("n") ? "[1]" : "a,b"));
            assertThatThrownBy(other::validate).hasMessageContainingAll("mem0", "ChatGPT", "Letta", "Markdown");
        }
        assertRefused(json("[\n{'memory':'a','vector':[" + "0.5,".repeat(9 << 20) + "1]}]"), 2, "32 MiB");
    }

    @Test
    void aNumberOrATruthValueIsNoText() {
        for (String entry : List.of(
                "{'text':7}",
                "{'memory':true}",
                "{'kind':'note','status':'active','text':1.5}",
                "{'name':'Ana','observations':['a',false]}",
                "{'name':'Ana','observations':7}",
                "{'name':7,'observations':['a']}",
                "{'from':'Ana','to':7,'relationType':'has'}")) {
            assertRefused(json("[\n" + entry + "]"), 2, "string");
        }
    }

    @Test
    void theSummaryCountsUsersAndBlanksAndWarnsOfFurtherPages() throws IOException {
        String page = "{'results':[@,@,{'memory':'x','user_id':7},{'memory':' '},{'memory':null}],"
                + "'relations':[{'source':'a','relationship':'b','target':'c'}],'next':'page-2'}";
        ImportSummary summary = file(json(page).replace("@", TEA)).validate();
        assertThat(summary.format()).isEqualTo(ImportFormat.MEM0);
        assertThat(summary.notes()).isEqualTo(3);
        assertThat(summary.skipped()).isEqualTo(3);
        assertThat(summary.users()).containsExactly(entry("7", 1L), entry("ana", 2L));
        assertThat(summary.warnings()).hasSize(2).last().asString().contains("'next'");
    }

    @Test
    void aGraphHasOneDigestInEveryLayout() throws IOException {
        String lines = ENTITY + "\n" + RELATION;
        assertThat(texts(lines)).containsExactly("Ana: Likes tea", "Ana runs Acme");
        ImportSummary clean = file(lines).validate();
        assertThat(file("\uFEFF\r\n" + ENTITY + "\r\n\r\n" + RELATION + "\r\n").validate())
                .isEqualTo(clean);
        assertThat(file(json("{'entities':[" + ENTITY + "],'relations':[" + RELATION + "]}"))
                        .validate())
                .isEqualTo(clean);
        assertThat(file(lines.replace("tea", "rum")).validate().digest()).isNotEqualTo(clean.digest());
    }

    @Test
    void aLedgerExportKeepsClaimsAndExpiryAndOnlyActiveMemories() throws IOException {
        String export = """
        {'kind':'note','text':'held','status':'quarantined'}
        {'kind':'note','status':'erased'}
        {'kind':'fact','text':'a: b','subject':'ana','status':'active','tags':['t'],'value':{},\
        'writtenAt':'2026-01-01T00:00:00Z','claimedAt':'2020-01-01','expiresAt':'2030-01-01 00:00'}
        """;
        Instant claimed = Instant.parse("2020-01-01T00:00:00Z");
        Instant expires = Instant.parse("2030-01-01T00:00:00Z");
        assertThat(notes(json(export)))
                .containsExactly(new ImportedNote("a: b", List.of("t"), claimed, null, "ana", expires, Map.of(), 3));
    }

    @Test
    void anUnreadableTimeIsAWarningUnlessItIsAnExpiry() throws IOException {
        assertThat(file(json("{'memory':'x','created_at':'01/02/2024'}"))
                        .validate()
                        .warnings())
                .singleElement()
                .asString()
                .contains("ISO 8601");
        assertRefused(json("{'text':'x','expiresAt':'soon'}"), 1, "expiresAt");
    }

    @Test
    void aLineCutAnywhereIsNamedAndNeverReadAsMarkdown() {
        for (int cut = 1; cut < ENTITY.length(); cut++) {
            assertRefused(String.join("\n", RELATION, "", ENTITY.substring(0, cut), RELATION), 3, "");
            assertRefused(String.join("\n", ENTITY.substring(cut), RELATION), 1, "");
        }
        assertRefused("[\n" + TEA + ",\n{oops}\n]", 3, "not valid JSON");
        assertRefused("[\n" + TEA, 2, "ends in the middle");
        assertRefused("Exported today\n" + TEA, 1, "not valid JSON");
        assertThatThrownBy(() -> file(json("[{'memory': 'a', 'score': NaN}]")).validate())
                .hasMessageContaining("NaN")
                .hasMessageNotContaining("JsonReadFeature");
        assertRefused("[{'memory': 'printed by Python'}]", 1, "not valid JSON");
    }

    @Test
    void anEntryThatCannotBeStoredIsNamed() {
        assertRefused(json("[\n{'memory':'a\\u0000'}]"), 2, "NUL");
        assertRefused(json("[\n{'memory':'a','categories':['\\ud800']}]"), 2, "lone surrogate");
        assertRefused(json("[\n{'memory':{'a':1}}]"), 2, "not a string");
        assertRefused(json("[\n{'memory':'a','memory':'b'}]"), 2, "twice");
        assertRefused(json("[\n{'colour':'red'}]"), 2, "none of");
        assertRefused(json("{'sequence':0,'leaf':'AA=='}"), 1, "audit export");
        assertRefused(json("{'kind':'note','status':'active'}"), 1, "'text' is missing");
        assertRefused(TEA + "\n" + ENTITY, 2, "separately");
    }

    @Test
    void theTextLimitCountsBytes() throws IOException {
        String full = "\u00e9".repeat(32 << 10);
        assertThat(texts(json("{'memory':'" + full + "'}"))).containsExactly(full);
        assertRefused(json("\n{'memory':'" + full + "x'}"), 2, "64 KiB");
        assertRefused(json("\n{'memory':'" + full.repeat(9) + "'}"), 2, "64 KiB");
    }

    @Test
    void invalidUtf8IsNamedByLine() throws IOException {
        String content = "- fine\r\n".repeat(20_000) + "- caf\u00e9\r\n";
        Path file = Files.writeString(folder.resolve("a.md"), content, StandardCharsets.ISO_8859_1);
        assertThatThrownBy(new ImportFile(file)::validate).hasMessageContainingAll("20001", "UTF-8");
    }

    @Test
    void aFilePastTheLimitIsRefusedUnread() throws IOException {
        Path file = folder.resolve("huge.json");
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(ImportFile.MAX_BYTES + 1);
        }
        assertThatThrownBy(new ImportFile(file)::validate).hasMessageContaining("too large");
    }

    @Test
    void publicSamplesGiveANoteForEachEntry() throws IOException {
        String data = System.getProperty("ledger.data", "");
        assumeFalse(data.isEmpty(), "Skipped: the property ledger.data is not set");
        Path samples = Path.of(data, "imports");
        assertThat(new ImportFile(samples.resolve("mindstrike/memory.jsonl"))
                        .validate()
                        .notes())
                .isEqualTo(135 + 23);
        assertThat(new ImportFile(samples.resolve("mem0-docs/get_all_platform.json"))
                        .validate()
                        .users())
                .containsExactly(entry("alex", 3L));
    }
}
