package io.memoryledger.projections.triage;

import io.memoryledger.core.address.Address;
import io.memoryledger.core.address.Addresses;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.ItemTexts;
import io.memoryledger.projections.recall.Words;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The terms, sentences, addresses and languages of what an incident quarantines. */
final class HeldText {
    /** Bounds what a common term costs to look up. */
    private static final int MOST_SENTENCES_FOR_TERM = 64;

    private static final int MOST_PASSAGES = 32;
    private static final int SHORTEST_PIECE = 3;
    private static final int LONGEST_CODE = 64;
    private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.!?])\\s++|[\\n。]");
    private static final Pattern LETTER_AND_DIGIT = Pattern.compile("(?=.*\\d)(?=.*\\p{L})");

    private final Map<String, IntList> sentencesWithTerm = new HashMap<>();
    private final Set<String> sentences = new HashSet<>();
    private final Set<String> piecesOfCodes = new HashSet<>();
    private final Set<String> languages = new HashSet<>();
    private final List<String> passages = new ArrayList<>();
    private final SpelledNames names = new SpelledNames();
    private final IntSet read = new IntOpenHashSet();
    private final Background background;

    private HeldText(Background background) {
        this.background = background;
    }

    static HeldText of(TenantData tenant, IntSet quarantined, Background background) {
        HeldText held = new HeldText(background);
        ItemTexts.forEach(tenant, quarantined.intStream(), (content, ordinal) -> {
            held.read.add(ordinal);
            Encodings.withDecoded(TextComparison.wordsOf(content))
                    .forEach(text -> held.add(text, content instanceof Content.OfSource));
        });
        if (held.languages.isEmpty()) {
            held.languages.add(WordLists.ENGLISH);
        }
        return held;
    }

    /** Each is normalised. */
    static Stream<String> sentencesOf(String text) {
        return SENTENCE_END.splitAsStream(text).map(TextComparison::normalise).filter(each -> !each.isEmpty());
    }

    /** Such as a key or an account's name, which nobody shares by chance. */
    static boolean isCode(String term) {
        return term.length() <= LONGEST_CODE
                && LETTER_AND_DIGIT.matcher(term).lookingAt()
                && !WordLists.isEveryday(term);
    }

    boolean hasTextOf(IntSet items) {
        return read.containsAll(items);
    }

    /** The numbers of the sentences that have the term. */
    IntList sentencesWith(String term) {
        return sentencesWithTerm.getOrDefault(term, IntList.of());
    }

    /** Whether it is the start or the end of a rare code, as when one is split over two notes. */
    boolean isPieceOfCode(String term) {
        return !piecesOfCodes.isEmpty()
                && !term.chars().allMatch(Character::isLetter)
                && piecesOfCodes.contains(SpelledNames.joined(term));
    }

    boolean isIn(String language) {
        return languages.contains(language);
    }

    SpelledNames names() {
        return names;
    }

    /** The first sentences of its sources, which have no stored vectors. */
    List<String> passages() {
        return passages;
    }

    private void add(String text, boolean ofSource) {
        // Two addresses have nothing in common for ending alike.
        Set<String> topLevelNames = new HashSet<>();
        for (Address address : Addresses.in(text)) {
            names.add(address.value());
            Optional.ofNullable(address.host()).ifPresent(host -> {
                names.add(host);
                topLevelNames.add(host.substring(host.lastIndexOf('.') + 1));
            });
        }
        languages.addAll(WordLists.languagesOf(TextComparison.normalise(text)));
        sentencesOf(text).filter(sentences::add).forEach(sentence -> {
            if (ofSource && passages.size() < MOST_PASSAGES) {
                passages.add(sentence);
            }
            Map<String, String> terms = Words.spellings(sentence);
            terms.values().removeAll(topLevelNames);
            terms.forEach(this::addTerm);
        });
    }

    private void addTerm(String term, String spelling) {
        IntList with = sentencesWithTerm.computeIfAbsent(term, first -> new IntArrayList());
        if (with.isEmpty() && isCode(spelling) && background.isRare(term) && names.add(spelling)) {
            String code = SpelledNames.joined(spelling);
            for (int length = SHORTEST_PIECE; length < code.length(); length++) {
                piecesOfCodes.add(code.substring(0, length));
                piecesOfCodes.add(code.substring(code.length() - length));
            }
        }
        if (with.size() < MOST_SENTENCES_FOR_TERM) {
            with.add(sentences.size());
        }
    }
}
