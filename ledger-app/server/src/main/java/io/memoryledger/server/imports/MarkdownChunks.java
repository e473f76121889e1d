package io.memoryledger.server.imports;

import java.io.IOException;
import java.io.Reader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/**
 * Parses Markdown a piece at a time, since the parser holds a whole document in memory. A piece's
 * last block may go on, so it is parsed again with the next piece.
 */
final class MarkdownChunks {
    private static final int CHUNK = 1 << 16;
    private static final int MAX_BLOCK = 1 << 18;
    private static final Pattern FRONT_MATTER = Pattern.compile(
            "\\s*+(---|\\+\\+\\+)\\h*\\R(?:#.*\\R){0,20}[\\w-]+\\h*[:=](?s:.*?)^(\\1|\\.\\.\\.)\\h*$",
            Pattern.MULTILINE);
    // Text copied from a web page can have a no-break space after a marker, where Markdown wants a plain one.
    private static final Pattern PASTED_MARKER =
            Pattern.compile("^( *+(?:[-*+]|#{1,6}|\\d{1,9}[.)]))\u00A0", Pattern.MULTILINE);
    // Inline markup stays as it was written: links and code spans are part of what a note says.
    private static final Parser PARSER = Parser.builder()
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .customBlockParserFactory(EntryDivider::tryStart)
            .maxOpenBlockParsers(64)
            .inlineParserFactory(context -> (lines, block) -> block.appendChild(new Text(lines.getContent())))
            .build();

    private final StringBuilder unread = new StringBuilder();
    private final MarkdownNotes notes;
    private long firstLine = 1;

    private MarkdownChunks(NoteSink sink) {
        this.notes = new MarkdownNotes(sink);
    }

    static void read(Reader text, NoteSink sink) throws IOException {
        MarkdownChunks chunks = new MarkdownChunks(sink);
        char[] buffer = new char[CHUNK];
        boolean first = true;
        for (int length = text.read(buffer); length >= 0; length = text.read(buffer)) {
            chunks.unread.append(buffer, 0, length);
            if (first) {
                chunks.dropFrontMatter(sink);
                first = false;
            }
            chunks.parse(false);
        }
        chunks.parse(true);
        chunks.notes.endOfFile();
    }

    private void dropFrontMatter(NoteSink sink) {
        Matcher frontMatter = FRONT_MATTER.matcher(unread);
        if (frontMatter.lookingAt()) {
            sink.warn(1, "the front matter is left out");
            firstLine += frontMatter.group().lines().count() - 1;
            unread.delete(0, frontMatter.end());
        }
    }

    private void parse(boolean last) {
        // Half a line can look like another kind of block than the whole one.
        int end = last ? unread.length() : Math.max(unread.lastIndexOf("\n"), unread.lastIndexOf("\r")) + 1;
        String source = PASTED_MARKER.matcher(unread.substring(0, end)).replaceAll("$1 ");
        Node held = null;
        for (Node block = PARSER.parse(source).getFirstChild(); block != null; block = block.getNext()) {
            boolean list = block instanceof ListBlock;
            for (Node unit = list ? block.getFirstChild() : block; unit != null; unit = list ? unit.getNext() : null) {
                if (held != null) {
                    notes.visit(held, firstLine);
                }
                held = unit;
            }
        }
        if (held != null && last) {
            notes.visit(held, firstLine);
        } else if (held != null) {
            SourceSpan start = held.getSourceSpans().get(0);
            unread.delete(0, start.getInputIndex() - start.getColumnIndex());
            firstLine += start.getLineIndex();
        }
        if (!last && unread.length() > MAX_BLOCK) {
            throw new ImportException(
                    firstLine, "one paragraph, list item, quote or table runs far past the limit of 64 KiB");
        }
    }
}
