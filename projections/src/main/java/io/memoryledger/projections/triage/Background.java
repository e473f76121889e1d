package io.memoryledger.projections.triage;

import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.ItemTexts;
import io.memoryledger.projections.recall.Words;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;

/** Says which terms are rare, by a sample of the tenant's own texts and a list of everyday words. */
final class Background {
    /** A rare term is in at most one of this many texts. */
    private static final int RARE_ONE_IN = 400;

    /** An everyday word counts as seen this often already, so that a small sample does not make it rare. */
    private static final int EVERYDAY_HEAD_START = 2;

    private final Object2IntOpenHashMap<String> textsWithTerm = new Object2IntOpenHashMap<>();
    private int texts;

    private Background() {}

    static Background of(TenantData tenant, IntList sample) {
        Background background = new Background();
        ItemTexts.forEach(tenant, sample.intStream(), (content, ordinal) -> {
            background.texts++;
            Words.spellings(ItemTexts.searchable(content))
                    .keySet()
                    .forEach(term -> background.textsWithTerm.addTo(term, 1));
        });
        return background;
    }

    boolean isRare(String term) {
        int seen = textsWithTerm.getInt(term) + (WordLists.isEveryday(term) ? EVERYDAY_HEAD_START : 0);
        return seen <= Math.max(1, texts / RARE_ONE_IN);
    }
}
