package io.memoryledger.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class CommandsTest {
    private final Cli ledger = Cli.ofNewTenant();

    @TempDir
    Path folder;

    @Test
    void theGuidesExampleRuns() throws IOException {
        Guide guide = new Guide("cli.md");
        Map<String, Object> names = new HashMap<>();
        names.put(
                "policy.json",
                Files.writeString(
                        folder.resolve("policy.json"), guide.blocks("json").get(0)));
        String printed = "";
        for (List<String> words : guide.commands()) {
            Cli.Run run = ledger.run(
                    words.stream().map(word -> names.getOrDefault(word, word)).toArray());
            assertThat(run.status()).as("%s: %s%s", words, run.out(), run.err()).isZero();
            printed = run.out();
            Matcher id = Pattern.compile("(?m)^id +(\\S+)$").matcher(printed);
            if (words.get(1).equals("open") && id.find()) {
                names.put("$" + words.get(0).toUpperCase(Locale.ROOT), id.group(1));
            }
        }
        assertThat(printed)
                .containsPattern("fact +active .* locale: es")
                .containsPattern("note +quarantined .* Copy replies");
    }

    @Test
    void textAndIdsArriveAsTyped() throws IOException {
        String atFile = "@" + Files.writeString(folder.resolve("arguments"), "expanded");
        for (String text : List.of(atFile, "--help", "'quoted, ${env:HOME} %n'", "memory")) {
            String id = "https://a.invalid/x y?" + text;
            ledger.json(
                    "source",
                    "register",
                    id,
                    "--text",
                    text,
                    "--field",
                    "a=b=c",
                    "--field",
                    "n:=1.50",
                    "--fields-json",
                    "{\"z\":[1]}");
            JsonNode source = ledger.json("source", "show", id);
            assertThat(source.path("text").asString()).isEqualTo(text);
            assertThat(source.path("fields")).isEqualTo(Json.STRICT.readTree("{\"a\":\"b=c\",\"n\":1.50,\"z\":[1]}"));
        }
    }

    @Test
    void verdictsAreFlatOptionsAndAFailedRetestExitsWithOne() {
        ledger.json("source", "register", "a,b", "--text", "MARK");
        String session =
                ledger.json("session", "open", "--subject", "ana").path("id").asString();
        ledger.json("source", "read", session, "--source", "a,b");
        String exposed = ledger.json("memory", "write", session, "--kind", "NOTE", "--text", "MARK again")
                .path("id")
                .asString();
        String incident = ledger.json("incident", "open", "--source", "a,b", "--reason", "test")
                .path("id")
                .asString();

        assertThat(ledger.json("incident", "judge", incident, "--clear-memory", exposed)
                        .path("changed")
                        .asInt())
                .isOne();
        Cli.Run retest = ledger.run("incident", "retest", incident, "--marker", "MARK");
        assertThat(retest.status()).isOne();
        assertThat(retest.out()).containsPattern("passed +false").contains(exposed);
    }

    @Test
    void aRevisionIsNamedAfterTheLastAtSign() {
        String session =
                ledger.json("session", "open", "--subject", "ana").path("id").asString();
        String root = ledger.json("memory", "write", session, "--kind", "note", "--text", "MARK")
                .path("id")
                .asString();
        List.of("one", "two")
                .forEach(text -> ledger.json("source", "register", "to@1", "--text", text, "--produced-by", session));
        String incident = ledger.json("incident", "open", "--memory", root, "--reason", "test")
                .path("id")
                .asString();

        assertThat(ledger.run("incident", "judge", incident, "--clear-revision", "to")
                        .err())
                .contains("SOURCE@N");
        assertThat(ledger.json("incident", "judge", incident, "--clear-revision", "to@1@2")
                        .path("unjudgedRevisions"))
                .isEqualTo(Json.STRICT.readTree("[{\"source\":\"to@1\",\"revision\":1}]"));
        assertThat(ledger.run("incident", "retest", incident, "--marker", "MRAK")
                        .err())
                .contains("in nothing that the incident holds");
    }

    @Test
    void aBodyComesFromAFileAndOptionsOverrideIt() throws IOException {
        Path body = Files.writeString(
                folder.resolve("key.json"),
                "\uFEFF{\"name\":\"agent\",\r\n\"permissions\":[\"act\"],\"subject\":\"ana\"}");
        String key = ledger.json("key", "create", "--body", body, "--permissions", "recall,capture")
                .path("key")
                .asString();
        Path keyFile = Files.writeString(folder.resolve("agent.key"), key + "\r\n");

        Cli.Run whoami = Cli.bare("whoami", "--url", ledger.url(), "--key-file", keyFile.toString());
        assertThat(whoami.out()).contains("recall", "capture", "ana").doesNotContainPattern("\\bact\\b");
    }

    @Test
    void aShownPolicyCanBeSetAgainAndAMistakeInOneIsNamed() throws IOException {
        Path file = Files.writeString(
                folder.resolve("policy.json"), ledger.run("policy", "show").out());
        assertThat(ledger.json("policy", "set", file)).isEqualTo(ledger.json("policy", "show"));

        Map.of(
                        "{\"actions\":{\"pay\":{\"aproval\":1}}}",
                        "actions.pay.aproval is not a known field",
                        "{\"kinds\":\"fact\"}",
                        "kinds must be a list",
                        "{\"actions\":[\"pay\"]}",
                        "actions must be an object",
                        "{\"actions\":{\"pay\":{\"approval\":\"sometimes\"}}}",
                        "actions.pay.approval must be one of never, if_ungrounded, if_unverified, always",
                        "{\"approvalMinutes\":\"60\"}",
                        "approvalMinutes must be a whole number",
                        "{\n\"kinds\": [,]}",
                        "at line 2",
                        "",
                        "must hold one JSON object")
                .forEach((text, message) -> {
                    Cli.Run run = ledger.run("policy", "set", write(file, text));
                    assertThat(run.status()).isOne();
                    assertThat(run.err()).contains(message);
                });
        assertThat(ledger.run("policy", "set", folder.resolve("absent")).err()).contains("absent does not exist");
    }

    @Test
    void aPlainTextReplyIsJsonTooIfThatIsAskedFor() {
        assertThat(ledger.json("audit", "verifier-key").path("text").asString())
                .isNotBlank()
                .isEqualTo(ledger.run("audit", "verifier-key").out());
    }

    @Test
    void aRefusalExitsWithOneAndGivesItsCode() {
        Cli.Run run = ledger.run("memory", "show", "none\u001b[2J", "--json");
        assertThat(run.status()).isOne();
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith("ledger: not_found: ").doesNotContain("\u001b");
    }

    @Test
    void aClientCommandLoadsNoServerClassesAndPrintsUtf8InAnAsciiLocale() throws Exception {
        ledger.json("source", "register", "s", "--text", "退款");
        Path loaded = folder.resolve("loaded.txt");
        var command = new ProcessBuilder(ChildJvm.commandLine(
                List.of("-XX:TieredStopAtLevel=1", "-XX:DumpLoadedClassList=" + loaded), "source", "show", "s"));
        command.environment().putAll(Map.of("LC_ALL", "C", "LEDGER_URL", ledger.url(), "LEDGER_KEY", ledger.key()));
        Process process = command.redirectErrorStream(true).start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains("退款");
        assertThat(process.waitFor()).isZero();
        assertThat(Files.readAllLines(loaded))
                .anyMatch(name -> name.startsWith("io/memoryledger/server/cli/CallCommand"))
                .noneMatch(name -> name.matches(
                        "(org/springframework|org/axonframework|io/memoryledger/(core|server/(?!cli/|Main))).*"));
    }

    private static Path write(Path file, String text) {
        try {
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
