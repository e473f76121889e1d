package io.memoryledger.projections.recall;

import io.memoryledger.projections.language.Language;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/** How many words a memory has, and a bit for each, by which two memories are compared where there are no vectors. */
final class WordSketch {
    private static final int LONGS = 4;

    /** With more bits set, any two texts overlap. */
    private static final int MOST_BITS = 96;

    private final long[] bits = new long[LONGS];
    private final int length;

    WordSketch(List<String> terms) {
        length = terms.size();
        for (String term : terms) {
            if (!Language.saysLittleInEnglish(term)) {
                int bit = (term.hashCode() * 0x9E3779B1) >>> 24;
                bits[bit / Long.SIZE] |= 1L << bit;
            }
        }
    }

    WordSketch(BytesRef stored) {
        ByteBuffer buffer = ByteBuffer.wrap(stored.bytes, stored.offset, stored.length);
        length = buffer.getInt();
        for (int i = 0; i < LONGS; i++) {
            bits[i] = buffer.getLong();
        }
    }

    BytesRef stored() {
        ByteBuffer buffer =
                ByteBuffer.allocate(Integer.BYTES + LONGS * Long.BYTES).putInt(length);
        buffer.asLongBuffer().put(bits);
        return new BytesRef(buffer.array());
    }

    int length() {
        return length;
    }

    /** About the share of the shorter one's words that the other has too. */
    double overlap(WordSketch other) {
        int own = 0;
        int others = 0;
        int shared = 0;
        for (int i = 0; i < LONGS; i++) {
            own += Long.bitCount(bits[i]);
            others += Long.bitCount(other.bits[i]);
            shared += Long.bitCount(bits[i] & other.bits[i]);
        }
        return Math.max(own, others) > MOST_BITS ? 0 : shared / (double) Math.max(2, Math.min(own, others));
    }
}
