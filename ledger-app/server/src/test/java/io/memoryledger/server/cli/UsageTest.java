package io.memoryledger.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Json;
import io.memoryledger.api.routes.Endpoint;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
    @Test
    void everyCallHasACommandWithHelpAndIsListed() {
        String overview = Cli.bare("--help").out();
        assertThat(Endpoint.ALL).allSatisfy(call -> {
            Cli.Run help = Cli.bare((call.route().cli() + " --help").split(" "));
            assertThat(help.status()).as(help.err()).isZero();
            assertThat(help.out()).contains("ledger " + call.route().cli(), "--url", "--json");
            assertThat(overview).contains("  " + call.route().cli() + " ");
        });
        assertThat(Endpoint.ALL.stream().map(call -> call.route().cli())).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"bench --only writes", "bench replay folder", "trial"})
    void aCommandOfTheLabSaysWhereItIs(String words) {
        Cli.Run run = Cli.bare(words.split(" ", -1));
        assertThat(run.status()).isOne();
        assertThat(run.err()).contains("ledger-lab.jar");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            incident                                     | frontier
            incidnt open                                 | Did you mean: ledger incident
            memory show                                  | Missing required parameter: 'ID'
            incident open --source t                     | Missing required option: --reason
            memory list --status gone                    | is not one of [
            memory list --limit many                     | is not a whole number
            recall s --written-after 2026-01-01          | is not a time with an offset
            action ask s --name pay --argument to        | is not NAME=VALUE
            action ask s --name pay --argument to:=x     | not JSON
            memory write s --kind fact --value a --value-json 1 | in one way only
            incident open --source t --reason --dry-run  | --reason=--dry-run
            erase --subject ana --reason --dry-run       | --reason=--dry-run
            import f --subject --dry-run                 | --subject=--dry-run
            action ask s --name pay --argument to=a --argument to=b | argument 'to' is given twice
            whoami --key-file f                          | not both
            """)
    void wrongUsageExitsWithTwoAndNamesTheMistake(String line, String message) {
        Cli.Run run = new Cli("http://ledger.invalid", "unused").run((Object[]) line.split(" "));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message).doesNotContain("unused");
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'to':[{'name':'a','context':'MARK'}]}",
                "{'to':[{'name':'a'},'MARK']}",
                "{'to':[{'trust':1,'writtenAt':1,'value':'MARK'}]}",
                "{'trust':1,'writtenAt':1,'session':'MARK'}"
            })
    void noShapeOfUsersJsonHidesAPartOfIt(String json) {
        for (String reply : List.of("{'arguments':@}", "{'value':@}", "{'rows':[{'id':'a','fields':@}]}")) {
            assertThat(TablePrinter.of(
                            Json.STRICT.readTree(reply.replace("@", json).replace('\'', '"'))))
                    .contains("MARK");
        }
    }

    @Test
    void textHiddenInARunOfSelectorsIsShown() {
        String emoji = "\u2764\ufe0f\u200d\ud83d\udd25";
        assertThat(Terminal.line(emoji)).isEqualTo(emoji);
        assertThat(Terminal.lines("a\ufe01\u200c" + Character.toString(0xE0141)))
                .isEqualTo("a\\ufe01\\u200c\\udb40\\udd41");
    }

    @Test
    void usersTextCannotDriveTheTerminalOrForgeARow() {
        String hostile = "a\u001b[2J\u009b\r\nmem_2  active\u202e" + Character.toString(0xE0041) + " 退款 👩\u200d💻";
        String table = TablePrinter.of(Json.STRICT.valueToTree(Map.of("rows", List.of(Map.of("text", hostile)))));
        assertThat(table.lines())
                .containsExactly(
                        "rows (1)",
                        "TEXT",
                        "a\\u001b[2J\\u009b\\u000d\\nmem_2  active\\u202e\\udb40\\udc41 退款 👩\u200d💻");

        String json = Terminal.lines(Json.STRICT.writeValueAsString(hostile));
        assertThat(json).doesNotContain("\u009b", "\u202e");
        assertThat(Json.STRICT.readValue(json, String.class)).isEqualTo(hostile);
    }
}
