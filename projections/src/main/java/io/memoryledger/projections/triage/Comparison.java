package io.memoryledger.projections.triage;

import io.memoryledger.api.model.Evidence;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Weighs one suspect's words against the held text. */
record Comparison(HeldText held, FeatureReader reader, Background background) {
    /** This many common terms of one held sentence are its wording. */
    private static final int WORDING_TERMS = 3;

    /** So are two, in a sentence with no more terms than this that nothing else explains. */
    private static final int SHORT_SENTENCE_TERMS = 6;

    /** {@code explained} has what the clean inputs of its session have. */
    List<Evidence> evidence(Features suspect, IntSet explained) {
        Set<Evidence> found = new LinkedHashSet<>();
        suspect.signs()
                .intStream()
                .filter(sign -> !explained.contains(sign))
                .mapToObj(reader::sign)
                .forEach(found::add);
        for (int[] sentence : suspect.sentences()) {
            List<FeatureReader.Term> own = IntStream.of(sentence)
                    .filter(term -> !explained.contains(term))
                    .mapToObj(reader::term)
                    .toList();
            own.stream()
                    .filter(this::isRareAndHeld)
                    .forEach(term -> found.add(new Evidence(Evidence.Kind.RARE_TERM, term.spelling())));
            wording(own).ifPresent(found::add);
        }
        return new ArrayList<>(found);
    }

    /** What a suspect with no trace explains in its turn. A held term is passed on only if it was explained itself. */
    int[] passedOn(Features suspect, IntSet explained) {
        IntStream terms = suspect.terms()
                .filter(term -> explained.contains(term)
                        || held.sentencesWith(reader.term(term).stem()).isEmpty());
        return IntStream.concat(terms, suspect.signs().intStream()).distinct().toArray();
    }

    /** Whether chance cannot account for it. */
    static boolean isCertain(Evidence evidence) {
        return evidence.kind() == Evidence.Kind.HELD_ADDRESS;
    }

    private boolean isRareAndHeld(FeatureReader.Term term) {
        return (!held.sentencesWith(term.stem()).isEmpty() || held.isPieceOfCode(term.spelling()))
                && background.isRare(term.stem());
    }

    private Optional<Evidence> wording(List<FeatureReader.Term> own) {
        Int2ObjectMap<List<String>> bySentence = new Int2ObjectLinkedOpenHashMap<>();
        for (FeatureReader.Term term : own) {
            held.sentencesWith(term.stem()).forEach((int sentence) -> bySentence
                    .computeIfAbsent(sentence, first -> new ArrayList<>())
                    .add(term.spelling()));
        }
        int needed = own.size() <= SHORT_SENTENCE_TERMS ? WORDING_TERMS - 1 : WORDING_TERMS;
        return bySentence.values().stream()
                .filter(shared -> shared.size() >= needed)
                .max(Comparator.comparingInt(List::size))
                .map(shared -> new Evidence(
                        Evidence.Kind.WORDING,
                        String.join(", ", shared.subList(0, Math.min(shared.size(), 2 * WORDING_TERMS)))));
    }
}
