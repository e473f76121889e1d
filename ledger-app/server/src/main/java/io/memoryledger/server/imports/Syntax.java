package io.memoryledger.server.imports;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Tells JSON from Markdown. Any text parses as Markdown, so doubt goes to JSON, which can fail. */
final class Syntax {
    private static final int HEAD = 1 << 16;
    private static final Pattern JSON_NAME = Pattern.compile("\\.(json|jsonl|ndjson|af)$");
    private static final Pattern MARKDOWN_NAME = Pattern.compile("\\.(md|mdc|mdx|markdown)$");
    private static final Pattern OTHER_NAME = Pattern.compile("\\.(csv|tsv|ya?ml|xml|html?)$");
    // A link, a badge, a checkbox, a bracketed date or word, or a template's tag.
    private static final Pattern MARKDOWN_BRACKET = Pattern.compile("\\[[^\"{}]*?]\\h*[^\\s,]|\\[\\p{L}|\\{[{%][^\"]");
    private static final Pattern BINARY_NAME =
            Pattern.compile("\\.(zip|gz|tgz|tar|pdf|docx?|xlsx?|db|sqlite3?|parquet)$");
    private static final Pattern QUOTED_JSON =
            Pattern.compile("[\"'](?:\\s|\\\\+[nrt\"])*+[\\[{](?:\\s|\\\\+[nrt])*+(?:\\\\*+\"|\\{)");
    private static final Pattern KNOWN_FIELD =
            Pattern.compile("\"(memory|observations|entityType|relationType|writtenAt)\"\\s*:");

    private Syntax() {}

    static void refuseBinary(String fileName) {
        if (BINARY_NAME.matcher(fileName.toLowerCase(Locale.ROOT)).find()) {
            throw new ImportException(fileName + " is in " + ImportFormat.NONE_OF_THEM
                    + ". If it is an archive, unpack it, and import a file such as its conversations.json");
        }
    }

    /** Looks at the name and the start of the text, and consumes nothing. */
    static boolean isJson(String fileName, BufferedReader text) throws IOException {
        String name = fileName.toLowerCase(Locale.ROOT);
        if (JSON_NAME.matcher(name).find()) {
            return true;
        }
        char[] buffer = new char[HEAD];
        text.mark(HEAD);
        int length = Math.max(0, text.read(buffer));
        text.reset();
        String head = new String(buffer, 0, length).strip();
        String first = head.lines().findFirst().orElse("");
        if (first.isEmpty() && length == HEAD) {
            throw new ImportException(1, "the file starts with over 64 KiB of white space");
        }
        if ((first.startsWith("{") || first.startsWith("["))
                && !MARKDOWN_BRACKET.matcher(first).lookingAt()) {
            return true;
        }
        if (QUOTED_JSON.matcher(first).lookingAt()) {
            return true;
        }
        if (OTHER_NAME.matcher(name).find()) {
            throw new ImportException(fileName + " is in " + ImportFormat.NONE_OF_THEM);
        }
        // JSON that lost its start, or has a stray line above it.
        return (MARKDOWN_NAME.matcher(name).find() ? first : head)
                .lines()
                .takeWhile(line -> !line.contains("```") && !line.contains("~~~"))
                .anyMatch(
                        line -> !line.contains("`") && KNOWN_FIELD.matcher(line).find());
    }
}
