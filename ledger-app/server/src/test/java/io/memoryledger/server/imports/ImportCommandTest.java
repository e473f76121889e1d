package io.memoryledger.server.imports;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memoryledger.api.Call;
import io.memoryledger.api.Json;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.Forget;
import io.memoryledger.api.command.Remember;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Message;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Trust;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.ListEvents;
import io.memoryledger.api.query.ListMemories;
import io.memoryledger.core.input.Limits;
import io.memoryledger.fixtures.InMemoryTenant;
import io.memoryledger.server.cli.Cli;
import io.memoryledger.server.cli.Guide;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ImportCommandTest {
    private final Cli ledger = Cli.ofNewTenant();

    @TempDir
    Path folder;

    @Test
    void theGuidesExampleRuns() throws IOException {
        Guide guide = new Guide("import.md");
        file("MEMORY.md", guide.blocks("markdown").get(0));
        List<Cli.Run> runs = guide.commands().stream()
                .map(words -> ledger.run(words.stream()
                        .map(word -> word.contains(".") ? folder.resolve(word) : word)
                        .toArray()))
                .toList();
        assertThat(runs)
                .allSatisfy(run -> assertThat(run.status()).as(run.err()).isZero());
        assertThat(runs.get(runs.size() - 1).out())
                .isEqualTo(guide.blocks("json").get(0));
    }

    @Test
    void aDryRunCountsAsTheImportDoesAcrossBatchesAndImportingAgainAddsNothing() throws IOException {
        Path file = file(
                "many.md",
                IntStream.range(0, 620)
                        .mapToObj(i -> "- note " + i % 600 + "\n")
                        .collect(Collectors.joining()));
        long before = events();
        assertCounts(ledger.json("import", file, "--subject", "ana", "--dry-run"), 600, 20, 0);
        assertThat(events()).isEqualTo(before);

        assertCounts(ledger.json("import", file, "--subject", "ana"), 600, 20, 0);
        long after = events();
        assertCounts(ledger.json("import", file, "--subject", "ana"), 0, 620, 0);
        assertThat(events()).isEqualTo(after);
        assertThat(ledger.run("export", "--subject", "ana").out().lines())
                .hasSize(600)
                .doesNotHaveDuplicates();
    }

    @Test
    void oneIncidentTakesAnImportBackForGood() throws IOException {
        Path file = file("notes.md", "- first\n- second\n");
        ledger.json("import", file, "--subject", "ana");
        ledger.json("import", file("bens.md", "- first\n- other\n"), "--subject", "ben");
        String source = memories("ana").get(0).sources().get(0);

        assertThat(ledger.json("incident", "open", "--source", source, "--reason", "poison")
                        .path("changed")
                        .asInt())
                .isEqualTo(2);
        assertThat(ledger.run("export", "--subject", "ana").out()).isEmpty();
        assertThat(memories("ben")).extracting(Memory::status).containsExactly(Status.ACTIVE, Status.ACTIVE);

        long before = events();
        Cli.Run again = ledger.run("import", Files.move(file, folder.resolve("renamed.md")), "--subject", "ana");
        assertThat(again.status()).isOne();
        assertThat(again.err()).contains("source_tombstoned");
        assertThat(ledger.client().call(new ListEvents(before, null)).events())
                .extracting(ListEvents.Entry::type)
                .containsExactly("WriteRefused");
        assertCounts(ledger.json("import", file("edited.md", "- first\n- third\n"), "--subject", "ana"), 1, 0, 1);
    }

    @Test
    void aSubjectsOwnExportAddsNothingAndBringsNothingBack() {
        Ledger client = ledger.client();
        client.call(
                AddMessages.of("ana", null, Message.user("I moved to Porto.")).withMetadata(Map.of("app", "travel")));
        String locker =
                client.call(Remember.of("ana", null, Write.note("Locker 12"))).id();
        Path export = folder.resolve("ana.jsonl");
        ledger.run("export", "--subject", "ana", "--out", export);
        client.call(new Forget("ana", null, locker));

        assertCounts(ledger.json("import", export, "--subject", "ana"), 0, 2, 0);
        assertThat(client.call(Search.of("ana", null, null)).memories()).hasSize(1);
        assertCounts(ledger.json("import", export, "--subject", "copy"), 2, 0, 0);
        assertThat(client.call(Search.of("copy", null, null).withMetadata(Map.of("app", "travel")))
                        .memories())
                .extracting(Memory::text)
                .containsExactly("I moved to Porto.");
    }

    @Test
    void anEmptySubjectExportsNobodyRatherThanEverybody() throws IOException {
        ledger.json("import", file("notes.md", "- private\n"), "--subject", "ana");
        Cli.Run run = ledger.run("export", "--subject", "");
        assertThat(run.status()).isOne();
        assertThat(run.out()).isEmpty();
    }

    @Test
    void aHyphenIsNeverTakenForAFilesName() {
        Cli.Run export = ledger.run("export", "--subject", "ana", "--out", "-");
        assertThat(export.status()).isOne();
        assertThat(export.err()).contains("not - for standard output");

        Cli.Run piped = ledger.run("import", "-", "--subject", "ana");
        assertThat(piped.status()).isOne();
        assertThat(piped.err()).contains("cannot take a pipe");
    }

    @Test
    void severalUsersAreNamedAndOneCanBePicked() throws IOException {
        Path file = file("mem0.json", """
                {"next": "https://mem0.invalid/page2", "results": [
                  {"memory": "Likes tea", "user_id": "ana", "created_at": "2024-07-01T12:00:00+02:00", "categories": ["food"]},
                  {"memory": "Likes coffee", "user_id": "ben"}]}""");
        Cli.Run merged = ledger.run("import", file, "--subject", "ana");
        assertThat(merged.status()).isOne();
        assertThat(merged.err()).contains("'ana' (1), 'ben' (1)", "--user");
        assertThat(ledger.run("import", file, "--subject", "ana", "--user", "Ana")
                        .status())
                .isOne();

        Cli.Run picked = ledger.run("import", file, "--subject", "u1", "--user", "ana", "--json");
        assertCounts(picked.json(), 1, 0, 1);
        assertThat(picked.err()).contains("Warning", "next");
        assertThat(memories("u1")).singleElement().satisfies(note -> {
            assertThat(note.trust()).isEqualTo(Trust.UNVERIFIED);
            assertThat(note.claimedAt()).isEqualTo("2024-07-01T10:00:00Z");
            assertThat(note.tags()).containsExactly("food");
        });
    }

    @Test
    void aLateLineThatIsDamagedOrThatTheServerRefusesIsNamedAndNothingIsStored() throws IOException {
        String good = IntStream.range(0, 600)
                .mapToObj(i -> "{\"memory\":\"note " + i + "\"}\n")
                .collect(Collectors.joining());
        String longOrigin = "{\"memory\":\"x\",\"metadata\":{\"source\":\"" + "s".repeat(20_000) + "\"}}";
        long before = events();
        for (String last : List.of("{\"memory\": oops}", longOrigin)) {
            Cli.Run run = ledger.run("import", file("damaged.jsonl", good + last), "--subject", "ana");
            assertThat(run.status()).isOne();
            assertThat(run.err()).contains("line 601");
        }
        assertThat(ledger.run("import", file("big.jsonl", good), "--subject", "ana", "--max-bytes", 100)
                        .err())
                .contains("too large", "--max-bytes");
        assertThat(events()).isEqualTo(before);
    }

    @Test
    void memoriesOfNobodyBesideOneUsersAreNotMergedSilently() throws IOException {
        Path file = file("mem0.json", """
                [{"memory": "Likes tea", "user_id": "ana"}, {"memory": "Be brief", "agent_id": "bot"}]""");
        Cli.Run run = ledger.run("import", file, "--subject", "ana", "--json");
        assertCounts(run.json(), 2, 0, 0);
        assertThat(run.err())
                .contains(
                        "1 of the memories name no user",
                        "--source " + memories("ana").get(0).sources().get(0));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anImportThatStopsHalfWaySaysWhatIsStoredAndCanBeFinished(boolean fileDamaged) throws IOException {
        var tenant = new InMemoryTenant("acme", 1, new Limits(Map.of()));
        String lines = IntStream.range(0, 1_200)
                .mapToObj(i -> "{\"memory\":\"note " + i + "\",\"padding\":\"" + "x".repeat(200) + "\"}\n")
                .collect(Collectors.joining());
        Path path = file("notes.jsonl", lines);
        Ledger failing = new Ledger() {
            @Override
            public <R> R call(Call<R> call) {
                if (!tenant.memories().isEmpty() && !fileDamaged) {
                    throw RefusalCode.UNAVAILABLE.because("down");
                }
                R reply = tenant.admin().call(call);
                if (tenant.memories().size() == 500) {
                    assertThatCode(() -> Files.writeString(path, "{oops", APPEND))
                            .doesNotThrowAnyException();
                }
                return reply;
            }
        };
        ImportFile file = new ImportFile(path);
        FileImport stopped = new FileImport(failing, file, file.validate(), "notes.jsonl", "ana", null);
        Throwable failure = catchThrowable(() -> stopped.store(() -> {}));
        int stored = tenant.memories().size();
        assertThat(failure).hasMessageContainingAll(stored + " notes are stored", stopped.source());

        Files.writeString(path, lines);
        assertThat(new FileImport(tenant.admin(), file, file.validate(), "notes.jsonl", "ana", null).store(() -> {}))
                .isEqualTo(new FileImport.Totals(1_200 - stored, stored, 0));
        assertThat(tenant.memories()).allMatch(note -> note.sources().equals(List.of(stopped.source())));
    }

    @Test
    void batchesShrinkToAServersLowerLimit() throws IOException {
        var tenant = new InMemoryTenant("acme", 1, new Limits(Map.of(Limit.BATCH, 2)));
        ImportFile file = new ImportFile(file("notes.md", "- a\n- b\n- c\n- d\n- e\n"));
        new FileImport(tenant.admin(), file, file.validate(), "notes.md", "ana", null).store(() -> {});
        assertThat(tenant.memories()).extracting(Memory::text).containsExactly("a", "b", "c", "d", "e");
    }

    @Test
    void aRealKnowledgeGraphComesInWhole() throws IOException {
        assumeTrue(System.getProperty("ledger.data") != null, "set ledger.data to the public data's folder");
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("ledger.data"), "imports", "mindstrike"))) {
            Path graph = files.filter(file -> file.toString().contains(".json"))
                    .findFirst()
                    .orElseThrow();
            assertCounts(ledger.json("import", graph, "--subject", "ana"), 135 + 23, 0, 0);
        }
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private List<Memory> memories(String subject) {
        return ledger.client()
                .call(new ListMemories(subject, null, null, null, null))
                .memories();
    }

    private long events() {
        return ledger.client().call(new ListEvents(0L, 1)).size();
    }

    private static void assertCounts(JsonNode counts, int imported, int unchanged, int skipped) {
        assertThat(Json.STRICT.treeToValue(counts, FileImport.Totals.class))
                .isEqualTo(new FileImport.Totals(imported, unchanged, skipped));
    }
}
