package io.memoryledger.springai;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.document.Document;

/**
 * A stretch of a message to which advisors have added: the host's own text, a retrieved document, or else an advisor's.
 *
 * @param own whether it is the host's
 */
record TextSegment(String text, boolean own, @Nullable Document document) {
    /** The longest known text is cut out first, since a question may quote a document, or occur in one. */
    static List<TextSegment> split(String text, String own, List<Document> documents) {
        List<TextSegment> known = new ArrayList<>(List.of(new TextSegment(own, true, null)));
        documents.forEach(each -> known.add(new TextSegment(requireNonNullElse(each.getText(), ""), false, each)));
        known.removeIf(each -> each.text.isBlank());
        known.sort(Comparator.comparingInt(each -> -each.text.length()));
        List<TextSegment> segments = List.of(added(text));
        for (TextSegment each : known) {
            segments = each.cutFrom(segments);
        }
        return segments;
    }

    /** Retrieval advisors leave their documents in the context, each under a name of its own. */
    static List<Document> documentsIn(ChatClientRequest request) {
        return request.context().values().stream()
                .filter(Collection.class::isInstance)
                .<Object>flatMap(value -> ((Collection<?>) value).stream())
                .filter(Document.class::isInstance)
                .map(Document.class::cast)
                .toList();
    }

    boolean byAdvisor() {
        return !own && document == null;
    }

    /** A document is cut out wherever it occurs. The host said its text once, and a short one recurs by chance. */
    private List<TextSegment> cutFrom(List<TextSegment> segments) {
        List<TextSegment> cut = new ArrayList<>();
        boolean done = false;
        for (TextSegment segment : segments) {
            if (!segment.byAdvisor()) {
                cut.add(segment);
                continue;
            }
            int from = 0;
            for (int at = segment.text.indexOf(text); at >= 0 && !done; at = segment.text.indexOf(text, from)) {
                cut.add(added(segment.text.substring(from, at)));
                cut.add(this);
                from = at + text.length();
                done = own;
            }
            cut.add(added(segment.text.substring(from)));
        }
        return cut;
    }

    private static TextSegment added(String text) {
        return new TextSegment(text, false, null);
    }
}
