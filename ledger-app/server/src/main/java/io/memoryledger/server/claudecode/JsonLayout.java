package io.memoryledger.server.claudecode;

import io.memoryledger.api.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Gives a JSON text another value, and leaves every part that is equal as its owner wrote it. */
final class JsonLayout {
    private static final Pattern FIRST_INDENT = Pattern.compile("\\n([ \\t]++)\"");

    /**
     * A member of an object, or with no name an element of an array.
     *
     * @param space what follows the comma or bracket before it
     * @param label its name and colon, as written
     */
    private record Child(@Nullable String name, String space, String label, String text) {}

    private final String step;
    private final String newline;

    private JsonLayout(String text) {
        Matcher indent = FIRST_INDENT.matcher(text);
        step = indent.find() ? indent.group(1) : "  ";
        newline = text.contains("\r\n") ? "\r\n" : "\n";
    }

    /** {@code text} is valid JSON, or blank. */
    static String rewrite(String text, JsonNode value) {
        JsonLayout layout = new JsonLayout(text);
        if (text.isBlank()) {
            return layout.printed(value, layout.newline) + layout.newline;
        }
        return spaceBefore(text) + layout.edited(text.strip(), value, layout.newline) + spaceAfter(text);
    }

    /** {@code space} stands before the value or its name. */
    private String edited(String text, JsonNode value, String space) {
        JsonNode old = Json.STRICT.readTree(text);
        if (old.equals(value)) {
            return text;
        }
        if (old.isEmpty() || value.isEmpty() || old.getNodeType() != value.getNodeType()) {
            return printed(value, space);
        }
        List<Child> unused = children(text);
        String usual = unused.get(unused.size() - 1).space();
        List<String> parts = new ArrayList<>();
        if (value.isObject()) {
            value.forEachEntry((name, member) -> parts.add(unused.stream()
                    .filter(child -> name.equals(child.name()))
                    .findFirst()
                    .map(child -> child.space() + child.label() + edited(child.text(), member, child.space()))
                    .orElseGet(() -> usual + StringNode.valueOf(name) + ": " + printed(member, usual))));
        } else {
            for (JsonNode element : value) {
                Optional<Child> same = unused.stream()
                        .filter(child -> Json.STRICT.readTree(child.text()).equals(element))
                        .findFirst();
                same.ifPresent(unused::remove);
                parts.add(same.map(child -> child.space() + child.text())
                        .orElseGet(() -> usual + printed(element, usual)));
            }
        }
        int end = text.length() - 1;
        return text.charAt(0) + String.join(",", parts) + spaceAfter(text.substring(0, end)) + text.charAt(end);
    }

    private String printed(JsonNode value, String space) {
        int lineStart = space.lastIndexOf('\n') + 1;
        if (lineStart == 0) {
            return Json.STRICT.writeValueAsString(value);
        }
        DefaultIndenter indenter = new DefaultIndenter(step, newline + space.substring(lineStart));
        return Json.STRICT
                .writer()
                .with(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                                .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                                .withObjectEmptySeparator("")
                                .withArrayEmptySeparator(""))
                        .withObjectIndenter(indenter)
                        .withArrayIndenter(indenter))
                .writeValueAsString(value);
    }

    private static List<Child> children(String container) {
        List<Child> children = new ArrayList<>();
        try (JsonParser parser = Json.STRICT.createParser(container)) {
            parser.nextToken();
            while (!parser.nextToken().isStructEnd()) {
                int start = (int) parser.currentTokenLocation().getCharOffset();
                String name = null;
                if (parser.currentToken() == JsonToken.PROPERTY_NAME) {
                    name = parser.currentName();
                    parser.nextToken();
                }
                int valueStart = (int) parser.currentTokenLocation().getCharOffset();
                parser.skipChildren().finishToken();
                int end = (int) parser.currentLocation().getCharOffset();
                children.add(new Child(
                        name,
                        spaceAfter(container.substring(0, start)),
                        container.substring(start, valueStart),
                        container.substring(valueStart, end)));
            }
        }
        return children;
    }

    private static String spaceBefore(String text) {
        return text.substring(0, text.length() - text.stripLeading().length());
    }

    private static String spaceAfter(String text) {
        return text.substring(text.stripTrailing().length());
    }
}
