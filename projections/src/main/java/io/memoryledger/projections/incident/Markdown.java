package io.memoryledger.projections.incident;

import io.memoryledger.projections.reading.PrintableText;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Markdown document. Whatever users gave goes into it through {@link #code}, where nothing is markup or a link. */
final class Markdown {
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private final StringBuilder document = new StringBuilder();

    /** A code span on one line. Characters that cannot be seen are spelled out. */
    static String code(@Nullable String text) {
        if (text == null) {
            return "(erased)";
        }
        String visible = PrintableText.line(text);
        int longest = BACKTICKS
                .matcher(visible)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
        String fence = "`".repeat(longest + 1);
        String padding = longest > 0 ? " " : "";
        return fence + padding + visible + padding + fence;
    }

    /** Words that may run over several lines, within an entry of a list. */
    static String lines(@Nullable String text) {
        return text == null
                ? code(null)
                : text.lines()
                        .filter(line -> !line.isBlank())
                        .map(line -> code(line.replace("\t", "    ")))
                        .collect(Collectors.joining("  \n  "));
    }

    static String codes(List<String> texts) {
        return texts.stream().map(Markdown::code).collect(Collectors.joining(", "));
    }

    void paragraph(String markdown) {
        document.append(markdown).append("\n\n");
    }

    /** A list under a heading. Lists are used throughout, as a bar in a table's cell would end even a code span. */
    void section(String heading, Stream<String> entries, String ifEmpty) {
        String list = entries.map(entry -> "- " + entry).collect(Collectors.joining("\n"));
        paragraph("## " + heading);
        paragraph(list.isEmpty() ? ifEmpty : list);
    }

    @Override
    public String toString() {
        return document.toString().stripTrailing() + "\n";
    }
}
