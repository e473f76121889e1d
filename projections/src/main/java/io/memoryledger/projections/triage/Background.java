package io.memoryledger.projections.triage;

import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.ItemTexts;
import io.memoryledger.projections.recall.Words;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;

/** Says which terms are rare, by a sample of the tenant's own texts and a list of everyday words. */
final class Background {
    /** A source, its note and a summary of that can be one mention. */
    private static final int MOST_TEXTS_WITH_RARE_TERM = 3;

    private final Object2IntOpenHashMap<String> textsWithTerm = new Object2IntOpenHashMap<>();

    private Background() {}

    static Background of(TenantData tenant, IntList sample) {
        Background background = new Background();
        ItemTexts.forEach(tenant, sample.intStream(), (content, ordinal) -> {
            Words.spellings(ItemTexts.searchable(content))
                    .keySet()
                    .forEach(term -> background.textsWithTerm.addTo(term, 1));
        });
        return background;
    }

    boolean isRare(String term) {
        return textsWithTerm.getInt(term) <= MOST_TEXTS_WITH_RARE_TERM && !WordLists.isEveryday(term);
    }
}
