package io.memoryledger.projections.language;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/** The parts of a long text that get vectors of their own. In one vector, a sentence is lost among three others. */
public final class Pieces {
    /** In characters. The migration that drops older vectors of long texts has the same figure. */
    private static final int LONG_MEMORY = 300;

    /** Higher, because a recall waits for its query's vectors. */
    private static final int LONG_QUERY = 400;

    /** A longer sentence is cut into runs of words. */
    private static final int LONGEST_SENTENCE = 240;

    private static final int RUN = 100;

    /** A shorter one, such as a list's number, joins the next. */
    private static final int SHORTEST_SENTENCE = 16;

    private static final int MOST = 64;

    private Pieces() {}

    /** None for a short text. Where there are too many, those between the first and the last are joined. */
    public static List<String> ofMemory(String text) {
        List<String> all = text.length() <= LONG_MEMORY ? List.of() : List.copyOf(new LinkedHashSet<>(sentences(text)));
        if (all.size() <= MOST) {
            return all;
        }
        List<String> pieces = new ArrayList<>(all.subList(0, 1));
        int inner = all.size() - 2;
        for (int piece = 0; piece < MOST - 2; piece++) {
            pieces.add(String.join(
                    " ", all.subList(1 + piece * inner / (MOST - 2), 1 + (piece + 1) * inner / (MOST - 2))));
        }
        pieces.add(all.get(all.size() - 1));
        return pieces;
    }

    /** Of a long query, its last question, or else its last sentence. */
    public static List<String> ofQuery(String text) {
        List<String> all = text.length() <= LONG_QUERY ? List.of() : sentences(text);
        return all.stream()
                .filter(sentence -> sentence.endsWith("?") || sentence.endsWith("？"))
                .reduce((earlier, later) -> later)
                .or(() -> all.stream().reduce((earlier, later) -> later))
                .stream()
                .toList();
    }

    private static List<String> sentences(String text) {
        List<String> sentences = new ArrayList<>();
        BreakIterator breaks = BreakIterator.getSentenceInstance(ULocale.ROOT);
        // ICU takes a full stop before a small letter for an abbreviation's.
        String marked = text.replace(". ", ".\n");
        breaks.setText(marked);
        int start = 0;
        for (int end = breaks.next(); end != BreakIterator.DONE; end = breaks.next()) {
            if (end - start >= SHORTEST_SENTENCE || end == marked.length()) {
                addRuns(marked.substring(start, end).strip(), sentences);
                start = end;
            }
        }
        return sentences;
    }

    private static void addRuns(String sentence, List<String> pieces) {
        int runs = sentence.length() <= LONGEST_SENTENCE ? 1 : sentence.length() / RUN;
        int start = 0;
        for (int run = 1; run <= runs; run++) {
            int end = (int) ((long) sentence.length() * run / runs);
            if (run < runs) {
                int space = sentence.substring(start, end).lastIndexOf(' ');
                end = space > RUN / 2 ? start + space : end - (Character.isLowSurrogate(sentence.charAt(end)) ? 1 : 0);
            }
            String piece = sentence.substring(start, end).strip();
            if (!piece.isEmpty()) {
                pieces.add(piece);
            }
            start = end;
        }
        // A text with no full stops may still end on a remark of its own.
        int tail = runs > 1 ? sentence.indexOf(' ', sentence.length() - RUN / 2) : -1;
        if (tail > 0) {
            pieces.add(sentence.substring(tail + 1));
        }
    }
}
