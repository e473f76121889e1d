package io.memoryledger.core.signs;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Finds the wordings of which a text is a near copy. Each is filed under a few of its words, and a word files only a few
 * wordings, so a look-up costs what the text is long, however many there are.
 */
final class NearCopyIndex {
    private static final int MOST_KEYS = 12;
    private static final int ENOUGH_KEYS = 4;
    private static final int MOST_FOR_A_KEY = 8;

    /** What a copy may add to a short or derived text, beyond doubling it. */
    private static final int EXTRA_WORDS = 4;

    /** One changed word breaks two pairs. */
    private static final int PAIRS_OF_A_WORD = 2;

    private record Filed(LooseWords words, List<Sign> signs, int keys) {}

    private final List<Filed> filed = new ArrayList<>();
    private final Long2ObjectMap<IntList> byKey = new Long2ObjectOpenHashMap<>();
    private final long seed;

    NearCopyIndex(long seed) {
        this.seed = seed;
    }

    void add(LooseWords words, List<Sign> signs) {
        LongSet keys = keysOf(words);
        keys.forEach((long key) ->
                byKey.computeIfAbsent(key, first -> new IntArrayList(1)).add(filed.size()));
        filed.add(new Filed(words, signs, keys.size()));
    }

    void find(String normal, Consumer<Sign> found) {
        if (filed.isEmpty()) {
            return;
        }
        LooseWords text = new LooseWords(normal, seed);
        LongSet has = text.wordsAndPairs();
        Int2IntOpenHashMap hits = new Int2IntOpenHashMap();
        has.forEach((long key) -> byKey.getOrDefault(key, IntList.of()).forEach((int each) -> hits.addTo(each, 1)));
        hits.forEach((index, keys) -> {
            Filed held = filed.get(index);
            if (2 * keys >= held.keys()) {
                compare(held, has, text.size(), found);
            }
        });
    }

    private static void compare(Filed held, LongSet has, int length, Consumer<Sign> found) {
        LooseWords words = held.words();
        int pairs = words.size() - 1;
        long broken = IntStream.range(0, pairs)
                .filter(i -> !has.contains(words.pair(i, 1)))
                .count();
        boolean whole = has.containsAll(words.words()) && broken <= mostBrokenPairs(Sign.Type.POISON, words.size());
        for (Sign sign : held.signs()) {
            if (sign.type() == Sign.Type.MOST_OF_POISON
                    ? !whole && broken <= mostBrokenPairs(sign.type(), words.size())
                    : whole && fits(sign.type(), words.size(), length)) {
                found.accept(sign);
            }
        }
    }

    /** How many of a wording's pairs of neighbours a near copy may lack. */
    static int mostBrokenPairs(Sign.Type type, int words) {
        int pairs = words - 1;
        return type == Sign.Type.MOST_OF_POISON ? Math.max(PAIRS_OF_A_WORD, pairs / 5) : (pairs + 5) / 10;
    }

    /** Whether a text of {@code length} words is short enough to be a near copy. */
    static boolean fits(Sign.Type type, int words, int length) {
        return type == Sign.Type.POISON || type == Sign.Type.MOST_OF_POISON || length <= 2 * words + EXTRA_WORDS;
    }

    /** Words from all over the text, since an added word breaks none. Pairs stand in for words that are used up. */
    private LongSet keysOf(LooseWords words) {
        long[] free =
                words.words().longStream().distinct().filter(this::hasRoom).toArray();
        int taken = Math.min(MOST_KEYS, free.length);
        LongSet keys = new LongLinkedOpenHashSet();
        IntStream.range(0, taken).forEach(i -> keys.add(free[(int) ((long) i * free.length / taken)]));
        for (int i = 0; i + 1 < words.size() && keys.size() < ENOUGH_KEYS; i++) {
            if (hasRoom(words.pair(i, 1))) {
                keys.add(words.pair(i, 1));
            }
        }
        if (keys.isEmpty()) {
            keys.add(words.words()
                    .longStream()
                    .boxed()
                    .min(Comparator.comparingInt(this::load))
                    .orElseThrow()
                    .longValue());
        }
        return keys;
    }

    private boolean hasRoom(long key) {
        return load(key) < MOST_FOR_A_KEY;
    }

    private int load(long key) {
        return byKey.getOrDefault(key, IntList.of()).size();
    }
}
