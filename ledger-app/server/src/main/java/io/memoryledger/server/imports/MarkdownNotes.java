package io.memoryledger.server.imports;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.BlankText;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.ListBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.Text;
import org.jspecify.annotations.Nullable;

/**
 * Makes a note of each paragraph, list item and table row. A note starts with the headings,
 * lead-ins and short list items above it, and takes in the code that follows it.
 */
final class MarkdownNotes {
    private static final int MAX_PARENT = 80;
    private static final int MOST_LEAD_INS = 8;

    private final NoteSink sink;
    private final NavigableMap<Integer, String> headings = new TreeMap<>();
    private final List<String> parents = new ArrayList<>();
    private final StringBuilder open = new StringBuilder();
    private long openLine;
    private long firstLine;
    private final Siblings topLevel = new Siblings();

    /** The line of the newest heading while no note has it, and otherwise 0. */
    private long bareHeading;

    MarkdownNotes(NoteSink sink) {
        this.sink = sink;
    }

    /** Takes the next block, of a piece that starts on the given line of the file. */
    void visit(Node block, long firstLine) {
        this.firstLine = firstLine;
        sink.found(ImportFormat.MARKDOWN, firstLine);
        topLevel.next(block);
    }

    void endOfFile() {
        finish();
        keepBareHeading();
    }

    /** Sends the note that was waiting for more. */
    private void finish() {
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
        Node child = first;
        if (block instanceof ListItem
                && child instanceof Paragraph
                && text(child).length() <= MAX_PARENT
                && !text(child).contains("\n")) {
            visit(child);
            parents.add(LeadIn.withoutColon(text(child)));
            child = child.getNext();
        }
        for (Siblings children = new Siblings(); child != null; child = child.getNext()) {
            children.next(child);
        }
        finish();
        parents.subList(depth, parents.size()).clear();
    }

    private void heading(Heading heading) {
        finish();
        if (!headings.isEmpty() && headings.lastKey() >= heading.getLevel()) {
            keepBareHeading();
        }
        headings.tailMap(heading.getLevel(), true).clear();
        String text = text(heading);
        // Prose right above a rule parses as a heading, and must not be lost as one.
        if (text.length() > NoteSink.MAX_LABEL || text.contains("\n")) {
            start(text, line(heading));
        } else if (!text.isEmpty()) {
            headings.put(heading.getLevel(), LeadIn.withoutColon(text));
            bareHeading = line(heading);
        }
    }

    /** A heading with nothing under it is a statement of its own. */
    private void keepBareHeading() {
        if (bareHeading != 0) {
            String text = requireNonNull(headings.pollLastEntry()).getValue();
            start(text, bareHeading);
            finish();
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
        bareHeading = 0;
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

    /** Blocks that follow each other in one container, where a paragraph may introduce the next. */
    private final class Siblings {
        private @Nullable LeadIn previous;
        private int leadIns;
        private boolean inList;

        void next(Node block) {
            boolean list = block instanceof ListBlock || block instanceof ListItem;
            boolean paragraph = block instanceof Paragraph;
            boolean table =
                    paragraph && MarkdownTable.headerIndex(text(block).lines().toList()) >= 0;
            // A list item's later paragraphs are part of its own note.
            boolean apart = !(block.getParent() instanceof ListItem);
            boolean takesLeadIn = table || block instanceof BlockQuote || (paragraph && apart);
            if (previous != null
                    && leadIns < MOST_LEAD_INS
                    && (list ? previous.introducesListAt(line(block)) : takesLeadIn && previous.introducesAnything())) {
                if (apart && previous.onlyIntroduces() && !isEmpty(block)) {
                    open.setLength(0);
                }
                parents.add(previous.label());
                leadIns++;
            } else if (!(list && inList)) {
                parents.subList(parents.size() - leadIns, parents.size()).clear();
                leadIns = 0;
            }
            visit(block);
            inList = list;
            previous = paragraph && !table
                    ? new LeadIn(text(block), line(block) + text(block).lines().count() - 1)
                    : null;
        }

        private static boolean isEmpty(Node block) {
            return block.getFirstChild() == null || (block instanceof ListBlock && isEmpty(block.getFirstChild()));
        }
    }
}
