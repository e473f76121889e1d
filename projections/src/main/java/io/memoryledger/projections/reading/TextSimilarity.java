package io.memoryledger.projections.reading;

import io.memoryledger.core.content.TextComparison;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;

/** How much wording a text shares with some others. It compares runs of characters, so it works in any script. */
public final class TextSimilarity {
    private static final int RUN = 4;

    private final IntSet runs = new IntOpenHashSet();

    public void add(String text) {
        runs.addAll(runsOf(text));
    }

    /** From 0 to 1: the cosine of the two sets of runs, with the pool counted as no larger than the text. */
    public double of(String text) {
        IntSet own = runsOf(text);
        if (own.isEmpty() || runs.isEmpty()) {
            return 0;
        }
        long shared = own.intStream().filter(runs::contains).count();
        double share = shared / Math.sqrt((double) own.size() * Math.min(own.size(), runs.size()));
        return Math.round(share * 1000) / 1000.0;
    }

    private static IntSet runsOf(String text) {
        String padded = " " + TextComparison.normalise(text) + " ";
        IntSet found = new IntOpenHashSet();
        for (int start = 0; start + RUN <= padded.length(); start++) {
            int hash = 0;
            for (int i = start; i < start + RUN; i++) {
                hash = hash * 0x01000193 + padded.charAt(i);
            }
            found.add(hash);
        }
        return found;
    }
}
