package io.memoryledger.server.imports;

import io.memoryledger.api.BlankText;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.Text;
import org.jspecify.annotations.Nullable;

/**
 * Makes a note of each paragraph, list item and table row. A note starts with the headings and
 * short list items above it, and takes in the code that follows it.
 */
final class MarkdownNotes {
    private static final int MAX_PARENT = 80;

    private final NoteSink sink;
    private final NavigableMap<Integer, String> headings = new TreeMap<>();
    private final List<String> parents = new ArrayList<>();
    private final StringBuilder open = new StringBuilder();
    private long openLine;
    private long firstLine;

    MarkdownNotes(NoteSink sink) {
        this.sink = sink;
    }

    /** Takes the next block, of a piece that starts on the given line of the file. */
    void visit(Node block, long firstLine) {
        this.firstLine = firstLine;
        sink.found(ImportFormat.MARKDOWN, firstLine);
        visit(block);
    }

    /** Sends the note that was waiting for more. */
    void finish() {
        if (!open.isEmpty()) {
            sink.add(ImportedNote.plain(open.toString(), List.of(), openLine));
            open.setLength(0);
        }
    }

    private void visit(Node block) {
        if (block instanceof Heading heading) {
            heading(heading);
        } else if (block instanceof Paragraph) {
            paragraph(block);
        } else if (block instanceof FencedCodeBlock code) {
            code(block, code.getLiteral());
        } else if (block instanceof IndentedCodeBlock code) {
            code(block, code.getLiteral());
        } else if (block instanceof HtmlBlock html) {
            html(html);
        } else if (block instanceof LinkReferenceDefinition link) {
            start("[" + link.getLabel() + "]: " + link.getDestination(), line(block));
        } else {
            container(block);
        }
    }

    private void container(Node block) {
        finish();
        Node first = block.getFirstChild();
        if (first == null && block instanceof ListItem) {
            sink.skip();
        }
        int depth = parents.size();
        for (Node child = first; child != null; child = child.getNext()) {
            visit(child);
            if (block instanceof ListItem && child instanceof Paragraph && child.getPrevious() == null) {
                String lead = text(child);
                if (lead.length() <= MAX_PARENT && !lead.contains("\n")) {
                    parents.add(withoutColon(lead));
                }
            }
        }
        finish();
        parents.subList(depth, parents.size()).clear();
    }

    private void heading(Heading heading) {
        finish();
        headings.tailMap(heading.getLevel(), true).clear();
        String text = text(heading);
        // Prose right above a rule parses as a heading, and must not be lost as one.
        if (text.length() > NoteSink.MAX_LABEL || text.contains("\n")) {
            start(text, line(heading));
        } else if (!text.isEmpty()) {
            headings.put(heading.getLevel(), withoutColon(text));
        }
    }

    private void paragraph(Node paragraph) {
        String text = text(paragraph);
        long line = line(paragraph);
        List<String> lines = text.lines().toList();
        int header = MarkdownTable.headerIndex(lines);
        if (header < 0) {
            boolean continuesItem = paragraph.getParent() instanceof ListItem && paragraph.getPrevious() != null;
            if (continuesItem && !open.isEmpty()) {
                extend(text);
            } else {
                start(text, line);
            }
            return;
        }
        if (header > 0) {
            start(String.join("\n", lines.subList(0, header)), line);
        }
        MarkdownTable table = new MarkdownTable(lines.get(header));
        for (int row = header + 2; row < lines.size(); row++) {
            start(table.describe(lines.get(row)), line + row);
        }
        finish();
    }

    private void code(Node block, @Nullable String literal) {
        String code = literal == null ? "" : literal.stripTrailing();
        if (open.isEmpty() || code.isEmpty()) {
            start(code, line(block));
        } else {
            extend(code);
        }
    }

    private void html(HtmlBlock html) {
        String text = html.getLiteral().strip();
        if (text.startsWith("<!--") && text.indexOf("-->") == text.length() - "-->".length()) {
            sink.skip(line(html), "HTML comments are left out");
        } else {
            start(text, line(html));
        }
    }

    private void start(String text, long line) {
        finish();
        if (BlankText.is(text)) {
            sink.skip();
            return;
        }
        List<String> context = new ArrayList<>(headings.values());
        context.addAll(parents);
        open.append(String.join(" > ", context))
                .append(context.isEmpty() ? "" : ": ")
                .append(text);
        openLine = line;
    }

    private void extend(String text) {
        open.append('\n').append(text);
        if (open.length() > NoteSink.MAX_TEXT_BYTES) {
            throw new ImportException(openLine, NoteSink.TEXT_TOO_LONG);
        }
    }

    private long line(Node block) {
        return firstLine + block.getSourceSpans().get(0).getLineIndex();
    }

    private static String text(Node block) {
        return block.getFirstChild() instanceof Text text
                ? text.getLiteral().lines().map(String::strip).collect(Collectors.joining("\n"))
                : "";
    }

    private static String withoutColon(String label) {
        return label.endsWith(":") ? label.substring(0, label.length() - 1) : label;
    }
}
