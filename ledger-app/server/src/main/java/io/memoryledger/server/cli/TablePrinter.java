package io.memoryledger.server.cli;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Lays a JSON reply out for people: its plain fields as labelled lines, then each list of objects as a table. */
public final class TablePrinter {
    private static final int MOST_LISTED = 50;
    private static final int MOST_COLUMNS = 9;
    private static final int WIDEST_PADDING = 48;

    /** They restate other fields, for programs. */
    private static final Set<String> RESTATED = Set.of("context", "leaf", "hops");

    /** Users' own JSON, which is shown whole: it can take any shape, also one of those that are abridged here. */
    private static final Set<String> VERBATIM = Set.of("arguments", "fields", "metadata", "value");

    /** What a memory's row leaves to {@code memory show}. */
    private static final Set<String> MEMORY_DETAILS = Set.of(
            "key",
            "value",
            "scope",
            "sources",
            "parents",
            "supersedes",
            "session",
            "writer",
            "writtenAt",
            "expiresAt",
            "tags",
            "transform",
            "claimedOrigin",
            "claimedAt",
            "metadata",
            "conversation",
            "passage");

    private TablePrinter() {}

    /** The lines for a JSON object, with users' text neutralised. */
    public static String of(JsonNode reply) {
        List<List<String>> fields = new ArrayList<>();
        List<String> tables = new ArrayList<>();
        collect("", reply, fields, tables);
        return Stream.concat(Stream.of(align(fields)), tables.stream())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    private static void collect(String label, JsonNode node, List<List<String>> fields, List<String> tables) {
        if (node.isObject() && !node.isEmpty()) {
            node.properties().stream()
                    .filter(field -> !(label.isEmpty() && RESTATED.contains(field.getKey())))
                    .forEach(field -> collect(
                            (label + " " + Terminal.line(field.getKey())).strip(),
                            shown(field.getKey(), field.getValue()),
                            fields,
                            tables));
        } else if (node.isArray() && node.path(0).isObject()) {
            tables.add(label + " (" + node.size() + ")\n" + table(node));
        } else if (!node.isNull()) {
            fields.add(List.of(label, node.isEmpty() && node.isContainer() ? "none" : cell(node)));
        }
    }

    private static String table(JsonNode objects) {
        List<Map<String, JsonNode>> rows =
                objects.valueStream().map(TablePrinter::row).toList();
        List<String> columns = rows.stream()
                .flatMap(row -> row.keySet().stream())
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
        boolean nested = rows.stream().flatMap(row -> row.values().stream()).anyMatch(value -> value.path(0)
                .isObject());
        if (columns.isEmpty() || columns.size() > MOST_COLUMNS || nested) {
            return objects.valueStream().map(object -> of(object).indent(2)).collect(Collectors.joining("\n"));
        }
        // Nothing is cut short, as poison may sit at the end of a text, so the long columns go last.
        columns.sort(Comparator.comparing(column -> column.endsWith("text")
                || rows.stream().anyMatch(row -> cell(row.get(column)).length() > WIDEST_PADDING)));
        List<List<String>> lines = new ArrayList<>();
        lines.add(columns.stream()
                .map(column -> Terminal.line(column)
                        .replaceAll("([a-z])([A-Z])", "$1 $2")
                        .toUpperCase(Locale.ROOT))
                .toList());
        rows.forEach(row ->
                lines.add(columns.stream().map(column -> cell(row.get(column))).toList()));
        return align(lines);
    }

    private static Map<String, JsonNode> row(JsonNode object) {
        Map<String, JsonNode> row = new LinkedHashMap<>();
        object.forEachEntry((name, given) -> {
            JsonNode value = shown(name, given);
            if (isMemory(value)) {
                row(value).forEach((inner, field) -> row.put(name + " " + inner, field));
            } else if (!value.isNull()
                    && !RESTATED.contains(name)
                    && !(isMemory(object) && MEMORY_DETAILS.contains(name))) {
                row.put(name, value);
            }
        });
        return row;
    }

    private static JsonNode shown(String name, JsonNode value) {
        return VERBATIM.contains(name) && !value.isEmpty() ? StringNode.valueOf(value.toString()) : value;
    }

    private static boolean isMemory(JsonNode node) {
        return node.has("trust") && node.has("writtenAt");
    }

    private static String cell(@Nullable JsonNode value) {
        if (value == null || (value.isContainer() && value.isEmpty())) {
            return "-";
        } else if (value.isArray()) {
            String listed = value.valueStream()
                    .limit(MOST_LISTED)
                    .map(TablePrinter::cell)
                    .collect(Collectors.joining(", "));
            int rest = value.size() - MOST_LISTED;
            return rest > 0 ? listed + " and " + rest + " more (--json lists all)" : listed;
        }
        return Terminal.line(value.isString() ? value.stringValue() : value.toString());
    }

    private static String align(List<List<String>> lines) {
        Map<Integer, Integer> widths = new HashMap<>();
        for (List<String> line : lines) {
            for (int i = 0; i < line.size(); i++) {
                widths.merge(i, Math.min(line.get(i).length(), WIDEST_PADDING), Math::max);
            }
        }
        StringBuilder text = new StringBuilder();
        for (List<String> line : lines) {
            for (int i = 0; i < line.size() - 1; i++) {
                text.append(line.get(i))
                        .append(" "
                                .repeat(2
                                        + Math.max(
                                                0,
                                                widths.getOrDefault(i, 0)
                                                        - line.get(i).length())));
            }
            text.append(line.get(line.size() - 1)).append('\n');
        }
        return text.toString();
    }
}
