package io.memoryledger.core.grounding;

import io.memoryledger.api.Json;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Contents;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.TenantReader;
import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectSortedMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Which items have which of an action's terms. It is filled before the command is queued, and the gate then reads only
 * what it lacks. An item's text never changes, so nothing here goes stale; trust and erasure are asked of the state.
 */
public final class Mentions {
    private static final int ITEMS_PER_READ = 500;

    private record Stored(int ordinal, long sequence, boolean isMemory) {}

    private final ActionTerms terms;
    private final Int2ObjectSortedMap<BitSet> termsOfItem = new Int2ObjectAVLTreeMap<>();
    private final IntSet searched = new IntOpenHashSet();
    private final IntSet withoutText = new IntOpenHashSet();

    public Mentions(ActionTerms terms) {
        this.terms = terms;
    }

    public ActionTerms terms() {
        return terms;
    }

    /** The ordinals of the items that have any term, oldest first. */
    public IntStream items() {
        return termsOfItem.keySet().intStream();
    }

    public BitSet termsOf(int ordinal) {
        return (BitSet) termsOfItem.getOrDefault(ordinal, new BitSet()).clone();
    }

    /** The items that could not be searched, because their text is erased or lost. */
    public IntStream withoutText() {
        return withoutText.intStream();
    }

    /** Reads each text outside the reader's lock, and at most once. */
    public void search(TenantReader reader, IntList ordinals) {
        IntList unread = IntArrayList.toList(ordinals.intStream().filter(searched::add));
        for (int from = 0; from < unread.size(); from += ITEMS_PER_READ) {
            IntList some = unread.subList(from, Math.min(unread.size(), from + ITEMS_PER_READ));
            withoutText.addAll(some);
            List<Stored> kept = reader.read(view -> some.intStream()
                    .mapToObj(view.state()::item)
                    .filter(item -> !item.erased())
                    .map(item -> new Stored(item.ordinal(), item.sequence(), item instanceof StoredMemory))
                    .toList());
            Contents contents = reader.read(LedgerView::contents);
            contents.inLots(kept, Stored::sequence).forEach(lot -> searchLot(contents, lot));
        }
    }

    private void searchLot(Contents contents, List<Stored> lot) {
        Map<Long, String> stored =
                contents.readAll(lot.stream().map(Stored::sequence).toList());
        for (Stored item : lot) {
            String json = stored.get(item.sequence());
            if (json != null) {
                withoutText.remove(item.ordinal());
                BitSet found = terms.in(textsOf(item, json));
                if (!found.isEmpty()) {
                    termsOfItem.put(item.ordinal(), found);
                }
            }
        }
    }

    /** A memory's tags, claims and metadata are left out: nothing holds them to its source. */
    private static List<String> textsOf(Stored item, String json) {
        return item.isMemory()
                ? List.of(Json.STRICT.readValue(json, Content.OfMemory.class).text())
                : TextComparison.wordsOf(Json.STRICT.readValue(json, Content.OfSource.class))
                        .toList();
    }
}
