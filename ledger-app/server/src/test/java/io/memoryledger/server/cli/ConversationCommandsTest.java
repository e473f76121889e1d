package io.memoryledger.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ConversationCommandsTest {
    private final Cli ledger = Cli.ofNewTenant();

    @TempDir
    Path folder;

    @Test
    void theReadmesFirstUseNeedsNoKeyAndNoSubject() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("keys")).resolve("app.key"), ledger.key() + "\n");
        List<List<String>> firstUse = new Guide("../README.md")
                .commands().stream()
                        .filter(words -> Set.of("add", "search").contains(words.get(0)))
                        .toList();

        assertThat(firstUse).hasSize(2).allSatisfy(words -> assertThat(
                        local(words.get(0), words.get(1)).status())
                .isZero());
        assertThat(local("search", "porto").out()).containsPattern("quote +active +unverified +me +.*I moved to Porto");
        assertThat(local("search", "porto", "--subject", "ana").out()).containsPattern("memories +none");
    }

    @Test
    void theLocalKeyIsNamedWhenMissingAndStaysOnThisMachine() {
        assertThat(local("add", "Some words").err()).contains("app.key");
        assertThat(Cli.bare("search", "--url", "http://ledger.invalid").err()).contains("for a server on this machine");
    }

    @Test
    void aGivenKeyNeverGetsTheLocalSubject() {
        assertThat(ledger.run("add", "Some words").err()).contains("subject is required");
    }

    @Test
    void theGuidesCommandsRun() throws IOException {
        Guide guide = new Guide("conversations.md");
        Path turn = Files.writeString(
                folder.resolve("turn.json"), guide.blocks("json").get(0));

        List<JsonNode> replies = guide.commands().stream()
                .filter(words -> !words.get(0).equals("bench"))
                .map(words -> ledger.json(words.stream()
                        .map(word -> word.equals("turn.json") ? turn : word)
                        .toArray()))
                .toList();

        assertThat(replies.get(0).findValuesAsString("text")).containsExactly("I moved to Porto.");
        assertThat(replies.get(1).at("/memories/0/metadata/app").asString()).isEqualTo("travel");
        assertThat(replies.get(2).path("reason").asString()).isEqualTo("not_in_policy");
    }

    @Test
    void theIndexFiltersByMetadataAndListsEqualTextsOnce() {
        for (String app : List.of("a", "b", "b")) {
            ledger.json(
                    "add",
                    "I like tea",
                    "--subject",
                    "ana",
                    "--conversation",
                    UUID.randomUUID(),
                    "--metadata",
                    "app=" + app);
        }

        assertThat(ledger.json("search", "--subject", "ana").findValuesAsString("app"))
                .containsExactly("b");
        assertThat(ledger.json("search", "tea", "--subject", "ana", "--metadata", "app=a")
                        .findValuesAsString("app"))
                .containsExactly("a");
    }

    private Cli.Run local(String... words) {
        return Cli.bare(Stream.concat(Stream.of(words), Stream.of("--url", ledger.url(), "--data", folder.toString()))
                .toArray(String[]::new));
    }
}
