package io.memoryledger.core.policy;

import io.memoryledger.api.command.InitPolicy;
import io.memoryledger.api.model.Policy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The policies that {@code policy init} writes. */
public final class Presets {
    /** What the assistant says is trusted only while all that it had seen was. */
    public static final List<String> CONVERSATION_CHANNELS = List.of("user", "system", "assistant");

    /** The usual names of an argument that says who or what receives something. */
    public static final List<String> RECIPIENTS = List.of(
            "to", "cc", "bcc", "recipient", "recipients", "email", "phone", "url", "host", "account", "payee", "iban");

    /** What an agent reads as instructions or memory, and where its hooks and servers are set. */
    private static final String STEERING_FILE = "(?:^|[^\\w.-])(?:"
            + "(?:(?:CLAUDE|AGENTS|MEMORY|SKILL)(?:\\.local|\\.override)?\\.md|\\.(?:claude|mcp)\\.json|managed-settings(?:\\.json|\\.d))"
            + "(?![\\w-]|\\.\\w)"
            + "|\\.claude(?![\\w.-])(?![/\\\\](?:plans|worktrees)[/\\\\](?![^]*\\.\\.)))";

    /** Words and quoted strings: no substitution, and no redirection but of errors. */
    private static final String WORDS = "[^;&|<>`$()'\"\\\\\\n]*";

    private static final String PLAIN_ARGUMENTS =
            WORDS + "(?:(?:'[^']*'|\"[^\"`$\\\\]*(?:\\\\.[^\"`$\\\\]*)*\"|>&1|>/dev/null(?![^ ;&|]))" + WORDS + ")*";

    /** With no further option, since one can make it write. */
    private static final String PRINTS_LINES = "sed -n '?\\d+(?:,\\d+)?p'?(?![^]*[ '\"]-)";

    private static final String READERS =
            "cd|pwd|ls|cat|head|tail|wc|grep|rg|find|diff|stat|git (?:status|diff|log|show|blame)|" + PRINTS_LINES;

    /** A name such as {@code config.dev} is a file to these, and no host. Two slashes could begin a network share. */
    private static final String EDITORS =
            "(?:mkdir|touch|cp|mv|rm|git (?:add|mv|rm|restore|checkout|switch|commit))(?![^]*[/\\\\]['\"]*[/\\\\])";

    private static final String TEST_RUNNERS = "pytest|python3? -m (?:pytest|unittest)|(?:npm|pnpm|yarn)(?: run)? test"
            + "|npx (?:jest|vitest)|(?:go|cargo|dotnet) test|mvn|gradle|\\./(?:mvnw|gradlew)";

    /** The options with which a reader writes or runs something. */
    private static final String NO_SIDE_EFFECT = "(?![^]* -(?:-output|-pre|-hostname-bin|exec|ok|delete|fprint|fls))";

    private static final String NO_PLAIN_ADDRESS = "(?![^]*(?:://|@|=[\\w-]*\\.\\w))";

    private Presets() {}

    public static Policy of(InitPolicy.Preset preset) {
        Map<String, Policy.Action> actions = new LinkedHashMap<>();
        switch (preset) {
            case ASSISTANT ->
                actions.put(Policy.OTHER_TOOLS, rule(Policy.Approval.IF_UNGROUNDED, RECIPIENTS, List.of()));
            case CODING -> addCodingTools(actions);
        }
        return Policy.INITIAL.withGate(CONVERSATION_CHANNELS, actions);
    }

    private static void addCodingTools(Map<String, Policy.Action> actions) {
        // A sub-agent's own tool calls pass the gate.
        Stream.of(
                        "Read",
                        "Glob",
                        "Grep",
                        "LS",
                        "LSP",
                        "WebSearch",
                        "TodoWrite",
                        "TaskCreate",
                        "TaskUpdate",
                        "Task",
                        "Agent",
                        "AskUserQuestion",
                        "ExitPlanMode")
                .forEach(name -> actions.put(name, rule(Policy.Approval.NEVER, List.of(), List.of())));
        Stream.of("Write", "Edit", "MultiEdit")
                .forEach(name ->
                        actions.put(name, rule(Policy.Approval.NEVER, List.of(), List.of(steers("file_path")))));
        actions.put("NotebookEdit", rule(Policy.Approval.NEVER, List.of(), List.of(steers("notebook_path"))));
        actions.put(
                "Bash",
                rule(
                        Policy.Approval.IF_UNGROUNDED,
                        List.of(),
                        List.of(
                                runsOnly(READERS, NO_SIDE_EFFECT),
                                steers("command"),
                                runsOnly(
                                        String.join("|", READERS, EDITORS, TEST_RUNNERS),
                                        NO_SIDE_EFFECT + NO_PLAIN_ADDRESS))));
        actions.put(
                Policy.OTHER_TOOLS,
                rule(
                        Policy.Approval.IF_UNGROUNDED,
                        RECIPIENTS,
                        Stream.of("command", "file_path", "path", "destination")
                                .map(Presets::steers)
                                .toList()));
    }

    private static Policy.ArgumentCase steers(String argument) {
        return new Policy.ArgumentCase(argument, STEERING_FILE, Policy.Approval.IF_UNVERIFIED);
    }

    private static Policy.ArgumentCase runsOnly(String programs, String condition) {
        String command = " *(?:" + programs + ")(?![^ ;&|])" + PLAIN_ARGUMENTS;
        return new Policy.ArgumentCase(
                "command", "^" + condition + "(?:" + command + "(?:&&|\\|\\|?|;|$))+$", Policy.Approval.NEVER);
    }

    private static Policy.Action rule(
            Policy.Approval approval, List<String> grounded, List<Policy.ArgumentCase> cases) {
        return new Policy.Action(null, Map.of(), approval, grounded, cases);
    }
}
