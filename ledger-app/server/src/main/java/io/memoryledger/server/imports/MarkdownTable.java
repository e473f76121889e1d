package io.memoryledger.server.imports;

import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Words a pipe table's rows so that each can stand alone. */
final class MarkdownTable {
    private static final Pattern SEPARATOR = Pattern.compile("(?<!\\\\)\\|");
    private static final Pattern RULE = Pattern.compile(":?-+:?");

    private final List<String> columns;

    MarkdownTable(String header) {
        this.columns = cells(header);
    }

    /** Which of a paragraph's lines is a table's header, or -1. */
    static int headerIndex(List<String> lines) {
        for (int i = 1; i < lines.size(); i++) {
            if (lines.get(i).contains("|") && cells(lines.get(i)).stream().allMatch(RULE.asMatchPredicate())) {
                return i - 1;
            }
        }
        return -1;
    }

    /** Returns "column: cell; column: cell", without the empty cells. */
    String describe(String row) {
        List<String> cells = cells(row);
        StringJoiner text = new StringJoiner("; ");
        for (int i = 0; i < cells.size(); i++) {
            String column = i < columns.size() ? columns.get(i) : "";
            if (!cells.get(i).isEmpty()) {
                text.add(column.isEmpty() ? cells.get(i) : column + ": " + cells.get(i));
            }
        }
        return text.toString();
    }

    private static List<String> cells(String row) {
        String inner = row.replaceFirst("^\\|", "").replaceFirst("(?<!\\\\)\\|$", "");
        return Arrays.stream(SEPARATOR.split(inner, -1))
                .map(cell -> cell.strip().replace("\\|", "|"))
                .toList();
    }
}
