package io.memoryledger.server.claudecode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import io.memoryledger.core.input.Limits;
import io.memoryledger.server.cli.ClientOptions;
import io.memoryledger.server.cli.InputFile;
import io.memoryledger.web.hooks.ClaudeCodeHooks;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The hook for {@code SessionStart}. Claude Code runs no HTTP hook for that event, and only the transcript on the user's
 * machine says which session a fork came from.
 */
@Command(description = "Answer the Claude Code hook event on standard input.")
@SuppressWarnings("NullAway.Init") // picocli sets the spec.
public final class HookCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private ClientOptions options = new ClientOptions();

    @Override
    public Integer call() throws IOException {
        ObjectNode event = new InputFile("-").json();
        Path transcript = Path.of(event.path("transcript_path").asString(""));
        if (event.path("hook_event_name").asString("").equals("SessionStart") && Files.isRegularFile(transcript)) {
            sessionsIn(transcript).forEach(event.putArray(ClaudeCodeHooks.EARLIER_SESSIONS)::add);
        }
        spec.commandLine().getOut().println(new ClaudeCodeHooks(options.client(), Limits.DEFAULT, null).answer(event));
        return 0;
    }

    private static Set<String> sessionsIn(Path transcript) throws IOException {
        Set<String> sessions = new LinkedHashSet<>();
        try (var lines = new BufferedReader(new InputStreamReader(Files.newInputStream(transcript), UTF_8))) {
            lines.lines().map(HookCommand::entryOf).forEach(entry -> Stream.of(
                            "/sessionId", "/forkedFrom/sessionId", "/requestSessionId")
                    .flatMap(pointer -> entry.at(pointer).stringValueOpt().stream())
                    .forEach(sessions::add));
        }
        return sessions;
    }

    /** A session that was killed leaves half a line. */
    private static JsonNode entryOf(String line) {
        try {
            return Json.STRICT.readTree(line);
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }
}
