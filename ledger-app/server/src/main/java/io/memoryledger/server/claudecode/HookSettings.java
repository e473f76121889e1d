package io.memoryledger.server.claudecode;

import io.memoryledger.server.cli.ChildJvm;
import io.memoryledger.web.hooks.ClaudeCodeHooks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ContainerNode;
import tools.jackson.databind.node.JsonNodeType;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** The ledger's entries in Claude Code's settings and in its list of MCP servers. Everything else there is kept. */
final class HookSettings {
    static final String KEY_FILE = "memory-ledger.key";

    private static final String SERVER = "memory-ledger";
    private static final List<String> HOOK_COMMAND = List.of("hook", "claude-code");
    private static final int TIMEOUT_SECONDS = 30;
    private static final List<String> HTTP_EVENTS = List.of(
            "UserPromptSubmit",
            "PreToolUse",
            "PostToolUse",
            "PostToolUseFailure",
            "Stop",
            "SubagentStop",
            "PostCompact");

    private final ObjectNode settings;
    private final ObjectNode mcp;
    private final Path mcpPath;

    /** Starts from the two files as they would be without the ledger. */
    HookSettings(ProjectFile settingsFile, ProjectFile mcpFile) throws IOException {
        settings = settingsFile.json();
        mcp = mcpFile.json();
        mcpPath = mcpFile.path();
        require(settingsFile, settings, "hooks", JsonNodeType.OBJECT);
        require(settingsFile, settings, "enabledMcpjsonServers", JsonNodeType.ARRAY);
        require(mcpFile, mcp, "mcpServers", JsonNodeType.OBJECT);
        for (String event : settings.path("hooks").propertyNames()) {
            require(settingsFile, settings.path("hooks"), event, JsonNodeType.ARRAY);
        }
        Predicate<JsonNode> ourGroup = group -> emptiedBy(group.path("hooks"), HookSettings::isOurs);
        if (emptiedBy(settings.path("hooks"), groups -> emptiedBy(groups, ourGroup))) {
            settings.remove("hooks");
        }
        JsonNode server = mcp.path("mcpServers").path(SERVER);
        if (!server.isMissingNode()
                && server.path("args").valueStream().noneMatch(word -> word.asString("")
                        .endsWith(KEY_FILE))) {
            // The user wrote this entry, and it may hold the only copy of a key.
            return;
        }
        if (emptiedBy(settings.path("enabledMcpjsonServers"), StringNode.valueOf(SERVER)::equals)) {
            settings.remove("enabledMcpjsonServers");
        }
        if (mcp.path("mcpServers") instanceof ObjectNode servers
                && servers.remove(SERVER) != null
                && servers.isEmpty()) {
            mcp.remove("mcpServers");
        }
    }

    ObjectNode settings() {
        return settings;
    }

    ObjectNode mcp() {
        return mcp;
    }

    /** The key stands in the header itself: in {@code env}, every command that the agent runs would be given it. */
    void add(String url, String key, Path keyFile) throws IOException {
        if (mcp.path("mcpServers").has(SERVER)) {
            throw new IOException(mcpPath + " has a server '" + SERVER
                    + "' that this command did not add. Remove or rename it first");
        }
        for (String event : HTTP_EVENTS) {
            hookIn(group(event))
                    .put("type", "http")
                    .put("url", url + ClaudeCodeHooks.PATH)
                    .putObject("headers")
                    .put("Authorization", "Bearer " + key);
        }
        run(
                hookIn(group("SessionStart").put("matcher", "resume|fork")).put("type", "command"),
                HOOK_COMMAND,
                url,
                keyFile);
        settings.withArrayProperty("enabledMcpjsonServers").add(SERVER);
        run(mcp.withObjectProperty("mcpServers").putObject(SERVER).put("type", "stdio"), List.of("mcp"), url, keyFile);
    }

    private ObjectNode group(String event) {
        return settings.withObjectProperty("hooks").withArrayProperty(event).addObject();
    }

    private static ObjectNode hookIn(ObjectNode group) {
        return group.putArray("hooks").addObject().put("onFailure", "block").put("timeout", TIMEOUT_SECONDS);
    }

    /** With a list of arguments, no shell reads the paths. */
    private static void run(ObjectNode entry, List<String> words, String url, Path keyFile) {
        String launcher = System.getProperty("ledger.launcher");
        List<String> program = launcher == null ? ChildJvm.commandLine(List.of()) : List.of(launcher);
        ArrayNode arguments = entry.put("command", program.get(0)).putArray("args");
        Stream.concat(program.stream().skip(1), words.stream()).forEach(arguments::add);
        arguments.add("--url").add(url).add("--key-file").add(keyFile.toString());
    }

    private static boolean isOurs(JsonNode hook) {
        List<String> arguments =
                hook.path("args").valueStream().map(word -> word.asString("")).toList();
        return hook.path("url").asString("").endsWith(ClaudeCodeHooks.PATH)
                || Collections.indexOfSubList(arguments, HOOK_COMMAND) >= 0;
    }

    /** Removes the children that match, and says whether that took the last one. */
    private static boolean emptiedBy(JsonNode node, Predicate<JsonNode> child) {
        return node instanceof ContainerNode<?> container
                && !container.isEmpty()
                && container.removeIf(child).isEmpty();
    }

    private static void require(ProjectFile file, JsonNode parent, String field, JsonNodeType type) throws IOException {
        if (parent.has(field) && parent.get(field).getNodeType() != type) {
            throw new IOException(file.path() + ": '" + field + "' must be a JSON "
                    + type.name().toLowerCase(Locale.ROOT));
        }
    }
}
