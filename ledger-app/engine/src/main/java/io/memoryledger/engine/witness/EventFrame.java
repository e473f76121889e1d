package io.memoryledger.engine.witness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import javax.crypto.Mac;

/**
 * Consecutive events in a file of the witness: a length, the fields, and an HMAC that also covers the tenant.
 *
 * @param first the sequence of the first leaf
 * @param appendEnd where the append ends that this frame is part of, which is always where a commit ends
 */
record EventFrame(long first, long appendEnd, List<byte[]> leaves) {
    private static final int MAC_BYTES = 32;

    long end() {
        return first + leaves.size();
    }

    byte[] bytes(Mac mac, String tenant) {
        int length = 2 * Long.BYTES
                + leaves.stream().mapToInt(leaf -> Integer.BYTES + leaf.length).sum();
        ByteBuffer frame = ByteBuffer.allocate(Integer.BYTES + length + MAC_BYTES);
        frame.putInt(length).putLong(first).putLong(appendEnd);
        leaves.forEach(leaf -> frame.putInt(leaf.length).put(leaf));
        return frame.put(seal(frame.slice(Integer.BYTES, length), mac, tenant)).array();
    }

    /** Leaves out what is torn or altered. The reader misses those events if they ever counted. */
    static List<EventFrame> allIn(byte[] file, Mac mac, String tenant) {
        List<EventFrame> frames = new ArrayList<>();
        for (ByteBuffer rest = ByteBuffer.wrap(file); rest.remaining() > Integer.BYTES; ) {
            int length = rest.getInt();
            if (length <= 0 || length > rest.remaining() - MAC_BYTES) {
                break;
            }
            ByteBuffer fields = rest.slice(rest.position(), length);
            byte[] stored = new byte[MAC_BYTES];
            rest.position(rest.position() + length).get(stored);
            if (MessageDigest.isEqual(stored, seal(fields.duplicate(), mac, tenant))) {
                frames.add(read(fields));
            }
        }
        return frames;
    }

    private static EventFrame read(ByteBuffer fields) {
        long first = fields.getLong();
        long appendEnd = fields.getLong();
        List<byte[]> leaves = new ArrayList<>();
        while (fields.hasRemaining()) {
            byte[] leaf = new byte[fields.getInt()];
            fields.get(leaf);
            leaves.add(leaf);
        }
        return new EventFrame(first, appendEnd, leaves);
    }

    private static byte[] seal(ByteBuffer fields, Mac mac, String tenant) {
        mac.update((tenant + "/").getBytes(UTF_8));
        mac.update(fields);
        return mac.doFinal();
    }
}
