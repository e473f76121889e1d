package io.memoryledger.server.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Json;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.Permission;
import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.RetractMemory;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Message;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.ExportSubject;
import io.memoryledger.api.query.ListSubjects;
import io.memoryledger.core.state.Subjects;
import io.memoryledger.server.cli.Cli;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubjectExportTest {
    private static final String EVE = "eve+1@mail.invalid";

    private final Cli cli = Cli.ofNewTenant();
    private final Ledger ledger = cli.client();

    @TempDir
    Path folder;

    @Test
    void anExportHasAllThatAnErasureDestroysAndNothingOfAnyoneElse() {
        for (String subject : List.of(EVE, "bob")) {
            String own = subject.equals(EVE) ? "Hers" : "His";
            ledger.call(new CreateKey(own + "Phone", List.of(Permission.RECALL), subject));
            ledger.call(AddMessages.of(
                            subject,
                            own + "Chat",
                            Message.user("I keep bees, " + own + "Bees.").from(own + "File"))
                    .withMetadata(Map.of("app", own + "Metadata")));
            ledger.call(Search.of(subject, own + "Chat", "bees " + own + "Query"));
            for (String revision : List.of("First", "Second")) {
                cli.json("source", "register", "crm/" + own.length(), "--text", own + revision, "--subject", subject);
            }
            String session = ledger.call(OpenSession.of(subject)).id();
            ledger.call(new RetractMemory(
                    session,
                    ledger.call(new WriteMemory(session, Write.note(own + "Retracted")))
                            .id()));
            for (int ask = 0; ask < 2; ask++) {
                cli.json(
                        "action",
                        "ask",
                        session,
                        "--ref",
                        "r",
                        "--name",
                        "send",
                        "--argument",
                        "to=" + own + "Argument");
            }
        }

        ExportSubject.SubjectExport export = ledger.call(new ExportSubject(EVE));

        assertThat(export.subject()).isEqualTo(EVE);
        assertThat(export.next()).isNull();
        assertThat(export.memories()).extracting(Memory::status).containsExactly(Status.ACTIVE, Status.RETRACTED);
        assertThat(export.actions()).hasSize(1);
        assertThat(export.queries().get(0).memories())
                .containsExactly(export.memories().get(0).id());
        assertThat(cli.json("subject", "export", "--subject", EVE).toString())
                .contains("HersPhone", "HersChat", "HersBees", "HersFile", "HersMetadata", "HersQuery")
                .contains("HersFirst", "HersSecond", "HersRetracted", "HersArgument")
                .doesNotContain("His", "bob", Subjects.PSEUDONYM_PREFIX);
        assertThat(cli.json("event", "list").findValuesAsString("call"))
                .containsExactly("ExportSubject", "ExportSubject");
        assertThat(entriesOneByOne()).isEqualTo(entriesIn(export));

        ledger.call(new Erase(Items.NONE, EVE, "Asked", true, false));
        assertThat(ledger.call(new ListSubjects(1, null)).subjects())
                .containsExactly(new ListSubjects.SubjectSummary(EVE, false, 2, 2, 3));
        ledger.call(new Erase(Items.NONE, EVE, "Asked", false, false));

        assertThat(cli.json("subject", "export", "--subject", EVE).toString()).doesNotContain("Hers", EVE);
        ListSubjects.SubjectPage first = ledger.call(new ListSubjects(1, null));
        assertThat(first.subjects()).singleElement().satisfies(erased -> {
            assertThat(erased.subject()).startsWith(Subjects.PSEUDONYM_PREFIX);
            assertThat(erased).isEqualTo(new ListSubjects.SubjectSummary(erased.subject(), true, 0, 0, 3));
        });
        assertThat(cli.json("subject", "list", "--cursor", first.next()).findValuesAsString("subject"))
                .containsExactly("bob");
        assertThat(cli.run("subject", "export", "--subject", "Bob").err()).contains("not_found");
    }

    @Test
    void theCommandJoinsThePagesOfALargeExport() {
        int sources = 36;
        for (int i = 0; i < sources; i++) {
            ledger.call(RegisterSource.of("scan-" + i, i + "x".repeat(250_000)).about(EVE));
        }
        assertThat(ledger.call(new ExportSubject(EVE)).next()).isNotNull();
        Path file = folder.resolve("eve.json");

        assertThat(cli.run("subject", "export", "--subject", EVE, "--out", file).out())
                .contains("sources " + sources);

        assertThat(Json.STRICT.readTree(file).findValuesAsString("id"))
                .hasSize(sources)
                .doesNotHaveDuplicates();
    }

    private Set<Object> entriesOneByOne() {
        Set<Object> entries = new HashSet<>();
        String cursor = null;
        do {
            ExportSubject.SubjectExport page = ledger.call(new ExportSubject(EVE, 1, cursor));
            assertThat(entriesIn(page)).hasSize(1).allMatch(entries::add);
            cursor = page.next();
        } while (cursor != null);
        return entries;
    }

    private static Set<Object> entriesIn(ExportSubject.SubjectExport page) {
        return Stream.of(page.memories(), page.sources(), page.queries(), page.actions(), page.sessions(), page.keys())
                .flatMap(List::stream)
                .collect(Collectors.toSet());
    }
}
