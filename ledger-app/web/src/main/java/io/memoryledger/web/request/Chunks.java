package io.memoryledger.web.request;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Bytes in small arrays, so that they take little more room than they have, however they arrive. */
public final class Chunks {
    private static final int SMALLEST = 512;
    private static final int LARGEST = 16 << 10;

    private final Deque<ByteBuffer> chunks = new ArrayDeque<>();
    private long size;

    public void write(byte[] bytes, int offset, int length) {
        size += length;
        for (int done = 0; done < length; ) {
            if (chunks.isEmpty() || !chunks.getLast().hasRemaining()) {
                chunks.add(ByteBuffer.allocate((int) Math.min(Math.max(size, SMALLEST), LARGEST)));
            }
            int part = Math.min(length - done, chunks.getLast().remaining());
            chunks.getLast().put(bytes, offset + done, part);
            done += part;
        }
    }

    /** How many were written. */
    public long size() {
        return size;
    }

    /** Removes the oldest chunk, if there is one. */
    public @Nullable ByteBuffer takeFirst() {
        ByteBuffer first = chunks.poll();
        return first == null ? null : first.flip();
    }

    byte[] toArray() {
        ByteBuffer all = ByteBuffer.allocate(Math.toIntExact(size));
        chunks.forEach(chunk -> all.put(chunk.duplicate().flip()));
        return all.array();
    }
}
