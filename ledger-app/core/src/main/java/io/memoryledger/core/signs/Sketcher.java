package io.memoryledger.core.signs;

import io.memoryledger.api.event.WatchedSign;
import io.memoryledger.core.content.Hasher;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Makes the few keyed hashes by which a sign is still known once a restore has lost its text. They are stored, so how
 * they are computed must not change.
 */
final class Sketcher {
    private static final int MOST_PAIRS = 16;

    /** So few bits that a hash fits countless pairs of words, and gives none away even to one who has the key. */
    private static final int PAIR_MASK = 0xFFFF;

    private final Hasher hasher;
    private final long seed;

    Sketcher(Hasher hasher) {
        this.hasher = hasher;
        seed = hasher.seedOfWords();
    }

    WatchedSign ofWording(Sign sign, LooseWords words) {
        int pairs = words.size() - 1;
        int taken = Math.min(MOST_PAIRS, pairs);
        return watched(
                sign,
                words.size(),
                pairs == 0
                        ? List.of(shortened(words.words().getLong(0)))
                        : IntStream.range(0, taken)
                                .mapToObj(i -> shortened(words.pair((int) ((long) i * pairs / taken), 1)))
                                .toList());
    }

    WatchedSign ofMarker(Sign sign, String normal) {
        String marker = LooseWords.plainSpelling(normal);
        IntStream.Builder whole = IntStream.builder();
        forEachPart(marker, marker.length(), whole);
        return watched(sign, marker.length(), whole.build().boxed().toList());
    }

    WatchedSign ofAddress(Sign sign, String key) {
        return watched(sign, key.length(), List.of(hashOfAddress(key)));
    }

    LooseWords wordsOf(String normal) {
        return new LooseWords(normal, seed);
    }

    static int shortened(long wordOrPair) {
        return (int) HashCommon.mix(wordOrPair) & PAIR_MASK;
    }

    int hashOfAddress(String key) {
        return (int) hasher.ofSign("", "address", key).bits();
    }

    /** The hash of each stretch of this length, rolled along the text. */
    void forEachPart(String text, int length, IntConsumer hashes) {
        long hash = 0;
        long weightOfFirst = 1;
        for (int i = 0; i < text.length(); i++) {
            hash = hash * seed + text.charAt(i);
            if (i < length) {
                weightOfFirst *= seed;
            } else {
                hash -= weightOfFirst * text.charAt(i - length);
            }
            if (i + 1 >= length) {
                hashes.accept((int) HashCommon.mix(hash));
            }
        }
    }

    private static WatchedSign watched(Sign sign, int length, List<Integer> sketch) {
        return new WatchedSign(sign.digest(), sign.type().name(), sign.via(), length, sketch);
    }
}
