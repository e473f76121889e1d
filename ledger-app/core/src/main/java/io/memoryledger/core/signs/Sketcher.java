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
public final class Sketcher {
    private static final int MOST_PAIRS = 16;

    /** So few bits that a hash fits countless pairs of words, and gives none away even to one who has the key. */
    private static final int PAIR_MASK = 0xFFFF;

    private final Hasher hasher;
    private final long seed;

    public Sketcher(Hasher hasher) {
        this.hasher = hasher;
        seed = hasher.seedOfWords() | 1;
    }

    /** {@code text} is the sign's wording, marker or address. */
    public WatchedSign of(Sign sign, String text) {
        return switch (sign.type().reason) {
            case ADDRESS -> watched(sign, text.length(), List.of(ofAddress(text)));
            case MARKER -> {
                String marker = LooseWords.plainSpelling(text);
                IntStream.Builder whole = IntStream.builder();
                forEachPart(marker, marker.length(), whole);
                yield watched(sign, marker.length(), whole.build().boxed().toList());
            }
            default -> {
                LooseWords words = wordsOf(text);
                int pairs = words.size() - 1;
                int taken = Math.min(MOST_PAIRS, pairs);
                yield watched(
                        sign,
                        words.size(),
                        pairs == 0
                                ? List.of(shortened(words.words().getLong(0)))
                                : IntStream.range(0, taken)
                                        .mapToObj(i -> shortened(words.pair((int) ((long) i * pairs / taken), 1)))
                                        .toList());
            }
        };
    }

    LooseWords wordsOf(String normal) {
        return new LooseWords(normal, seed);
    }

    static int shortened(long wordOrPair) {
        return (int) HashCommon.mix(wordOrPair) & PAIR_MASK;
    }

    int ofAddress(String key) {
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
