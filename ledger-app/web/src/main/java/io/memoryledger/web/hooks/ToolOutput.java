package io.memoryledger.web.hooks;

import io.memoryledger.api.BlankText;
import io.memoryledger.api.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * A tool's result. Each tool has a shape of its own, so its text is every string in it that can tell the model
 * something. A file that was read is then stored as it stands, and its copies are recognised.
 */
final class ToolOutput {
    private static final String PLACEHOLDER = "[Withheld by Memory Ledger]";

    /** A field's name or a type's, which is the result's structure and not its content. */
    private static final Pattern LABEL = Pattern.compile("\\w{0,32}");

    private static final Set<String> LABELLED = Set.of("type", "mode", "status");
    private static final Set<String> MEDIA = Set.of("image", "audio", "base64");

    private final Set<JsonNode> inputs;
    private final List<String> texts = new ArrayList<>();
    private final JsonNode withheld;

    ToolOutput(HookEvent event) {
        inputs = new HashSet<>(event.arguments().values());
        JsonNode output = event.json().path("tool_response");
        // An edit returns the whole file as it was, for undoing it. The model is not shown that.
        if (!event.tool().startsWith("mcp__") && output.hasNonNull("originalFile")) {
            output = ((ObjectNode) output.deepCopy()).putNull("originalFile");
        }
        withheld = read(output);
    }

    String text() {
        return String.join("\n\n", texts);
    }

    /** The same shape, which Claude Code checks, with a placeholder for each text. */
    JsonNode withheld() {
        return withheld;
    }

    private JsonNode read(JsonNode node) {
        if (node.isArray()) {
            return Json.STRICT
                    .createArrayNode()
                    .addAll(node.valueStream().map(this::read).toList());
        }
        if (node.isObject()) {
            return readFields(node);
        }
        if (!node.isString() || BlankText.is(node.stringValue()) || inputs.contains(node)) {
            return node;
        }
        texts.add(node.stringValue());
        return StringNode.valueOf(PLACEHOLDER);
    }

    private JsonNode readFields(JsonNode object) {
        ObjectNode copy = Json.STRICT.createObjectNode();
        boolean media = MEDIA.contains(object.path("type").stringValue(""));
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            String name = field.getKey();
            JsonNode value = field.getValue();
            if (!LABEL.matcher(name).matches()) {
                texts.add(name);
                read(value);
            } else if (value.isString() && (name.equals("base64") || (media && name.equals("data")))) {
                texts.add("[binary content]");
                copy.put(name, "");
            } else {
                boolean label = LABELLED.contains(name)
                        && LABEL.matcher(value.stringValue(" ")).matches();
                copy.set(name, label ? value : read(value));
            }
        }
        return copy;
    }
}
