package io.memoryledger.server.claudecode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memoryledger.api.Json;
import io.memoryledger.server.cli.Cli;
import io.memoryledger.web.http.Http;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class InstallCommandTest {
    private static final String OWN_SETTINGS = Http.json(
            "{'permissions':{'allow':['Bash(ls)']},'hooks':{'Notification':[],'Stop':[{'hooks':[{'type':'command','command':'say done'}]}]}}");
    private static final String OWN_SERVERS = Http.json("{'mcpServers':{'files':{'command':'files'}}}");

    private final Cli cli = Cli.ofNewTenant();

    @TempDir
    Path project;

    @Test
    void itMergesShowsItsChangeAndIsUndone() throws IOException {
        write(".claude/settings.local.json", "\uFEFF" + OWN_SETTINGS + "\r\n");
        write(".claude/.gitignore", "/cache\n");
        write(".mcp.json", OWN_SERVERS);

        Cli.Run run = install();

        assertThat(run.status()).as(run.err()).isZero();
        String key = read(".claude/memory-ledger.key").strip();
        JsonNode settings = json(".claude/settings.local.json");
        assertThat(settings.at("/hooks/Stop")).hasSize(2);
        assertThat(settings.at("/hooks/PreToolUse/0/hooks/0/onFailure").asString())
                .isEqualTo("block");
        assertThat(settings.at("/hooks/PreToolUse/0/hooks/0/headers/Authorization")
                        .asString())
                .isEqualTo("Bearer " + key);
        assertThat(json(".mcp.json").get("mcpServers").propertyNames()).containsExactly("files", "memory-ledger");
        assertThat(run.out()).contains("/hooks/claude-code", "preset 'coding'");
        assertThat(run.out() + read(".mcp.json")).doesNotContain(key.substring(key.indexOf('.')));
        assertThat(Files.getPosixFilePermissions(project.resolve(".claude/settings.local.json")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(new Cli(cli.url(), key).json("whoami").get("subject").asString())
                .isEqualTo("me");

        Map<Path, String> installed = files();
        assertThat(install().out()).contains("No file needs a change.");
        assertThat(files()).isEqualTo(installed);

        assertThat(install("--undo").out()).contains("Revoked").doesNotContain(key);
        assertThat(json(".claude/settings.local.json")).hasToString(OWN_SETTINGS);
        assertThat(json(".mcp.json")).hasToString(OWN_SERVERS);
        assertThat(read(".claude/.gitignore")).isEqualTo("/cache\n");
        assertThat(files()).hasSize(3);
        assertThat(new Cli(cli.url(), key).run("whoami").err()).contains("unauthenticated");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\r\n\t'n' : 1.10,\r\n\t'on': true,\r\n\t'mcpServers': {\r\n\t\t'db': {'args': ['caf\\u00e9', 2]}\r\n\t},\r\n\t'last': 7\r\n}",
                "\n{ 'hooks': { 'Stop': [ {'hooks': [{'command': 'é😀'}]} ] }, 'enabledMcpjsonServers': ['db', 'db'], 'x': null }\n\n",
                "{\n    'n': -1e3\n}\n"
            })
    void theUsersLayoutStaysAndAnUndoGivesTheSameText(String own) throws IOException {
        String text = Http.json(own);
        write(".claude/settings.local.json", text);
        write(".mcp.json", text);

        assertThat(install().err()).isEmpty();
        assertThat(json(".mcp.json").at("/mcpServers/memory-ledger/type").asString())
                .isEqualTo("stdio");
        assertThat(json(".claude/settings.local.json").at("/hooks/PreToolUse")).hasSize(1);
        install("--undo");

        assertThat(read(".mcp.json")).isEqualTo(text);
        assertThat(read(".claude/settings.local.json")).isEqualTo(text);
    }

    @Test
    void aServerOfThatNameThatTheUserWroteIsNeitherReplacedNorRemoved() throws IOException {
        write(".mcp.json", Http.json("{'mcpServers':{'memory-ledger':{'args':['mcp'],'env':{'LEDGER_KEY':'mine'}}}}"));
        write(".claude/settings.local.json", Http.json("{'enabledMcpjsonServers':['memory-ledger']}"));

        assertRefused("did not add");
        assertThat(install("--undo").out()).contains("No file needs a change.");
    }

    @Test
    void aDryRunChangesNothingAndAnUndoNeedsNoAdmin() throws IOException {
        long events = new Http(cli.url(), cli.key()).events();
        assertThat(install("--dry-run").out()).contains("PreToolUse", "nothing was changed");
        assertThat(project).isEmptyDirectory();
        assertThat(new Http(cli.url(), cli.key()).events()).isEqualTo(events);
        install();

        Cli.Run undone = Cli.bare(
                "install",
                "claude-code",
                "--undo",
                "--url",
                cli.url(),
                "--project",
                project.toString(),
                "--data",
                project.toString());

        assertThat(undone.out()).contains("was not revoked", "ledger key revoke key-");
        assertThat(project).isEmptyDirectory();
    }

    @Test
    void aPolicyInUseIsNotReplaced() {
        JsonNode policy = cli.json("policy", "init", "--preset", "assistant");

        assertThat(install().err()).contains("--keep-policy");
        assertThat(project).isEmptyDirectory();
        assertThat(install("--keep-policy").status()).isZero();
        assertThat(cli.json("policy", "show")).isEqualTo(policy);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            .claude/settings.local.json | {"hooks": | is not JSON at line 1
            .claude/settings.local.json | {"hooks": {"Stop": {}}} | must be a JSON array
            .mcp.json | [] | must hold one JSON object
            .claude/settings.json | {"disableAllHooks": true} | would never run
            .claude/settings.json | {"allowedHttpHookUrls": ["https://hooks.invalid/*"]} | sets allowedHttpHookUrls
            """)
    void settingsThatItCannotWorkWithAreRefusedAndNothingChanges(String file, String text, String cause)
            throws IOException {
        write(file, text);

        assertRefused(cause);
    }

    @Test
    void itWritesThroughNoLink() throws IOException {
        write("committed.json", "{}");
        Files.createDirectory(project.resolve(".claude"));
        Files.createSymbolicLink(project.resolve(".claude/settings.local.json"), project.resolve("committed.json"));

        assertRefused("symbolic link");
    }

    @Test
    void gitIsGivenNoKey() throws Exception {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .anyMatch(folder -> Files.exists(Path.of(folder, "git"))),
                "needs git");
        git("init", "-q");
        write(".claude/settings.local.json", "{}");
        git("add", "-f", ".claude/settings.local.json");
        assertRefused("git rm --cached");
        git("rm", "-q", "--cached", ".claude/settings.local.json");

        assertThat(install().status()).isZero();

        git("add", "-A");
        assertThat(git("ls-files").lines()).containsExactly(".claude/.gitignore", ".mcp.json");
    }

    private void assertRefused(String cause) throws IOException {
        Map<Path, String> before = files();
        long events = new Http(cli.url(), cli.key()).events();
        Cli.Run run = install();
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains(cause);
        assertThat(files()).isEqualTo(before);
        assertThat(new Http(cli.url(), cli.key()).events()).isEqualTo(events);
    }

    private Cli.Run install(String... options) {
        return cli.run(Stream.concat(Stream.of("install", "claude-code", "--project", project), Stream.of(options))
                .toArray());
    }

    private String git(String... arguments) throws Exception {
        Process git = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .directory(project.toFile())
                .start();
        String out = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).isZero();
        return out;
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(project.resolve(file).getParent());
        Files.writeString(project.resolve(file), text);
    }

    private String read(String file) throws IOException {
        return Files.readString(project.resolve(file));
    }

    private JsonNode json(String file) throws IOException {
        return Json.STRICT.readTree(read(file));
    }

    private Map<Path, String> files() throws IOException {
        Map<Path, String> files = new HashMap<>();
        try (Stream<Path> all = Files.walk(project)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(file, Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return files;
    }
}
