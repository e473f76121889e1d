package io.memoryledger.projections.triage;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A suspect's text, as numbers that its {@link FeatureReader} gave out.
 *
 * @param sentences the terms of each
 * @param signs each is evidence by itself, unless a clean input has it too
 */
record Features(List<int[]> sentences, IntList signs) {
    IntStream terms() {
        return sentences.stream().flatMapToInt(IntStream::of);
    }
}
