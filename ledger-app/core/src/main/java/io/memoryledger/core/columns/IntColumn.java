package io.memoryledger.core.columns;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** An endless array of ints, zero until set. Only pages that were written take memory. */
public final class IntColumn {
    private static final int PAGE_BITS = 10;
    private static final int PAGE = 1 << PAGE_BITS;

    private int[] @Nullable [] pages = new int[0][];

    /** Pages that a snapshot is still reading, and which must be copied before a write. */
    private final BitSet frozen = new BitSet();

    private volatile int pagesHeld;

    IntColumn() {}

    public int get(int index) {
        int number = index >>> PAGE_BITS;
        int[] page = number < pages.length ? pages[number] : null;
        return page == null ? 0 : page[index & (PAGE - 1)];
    }

    public void set(int index, int value) {
        if (get(index) == value) {
            return;
        }
        int number = index >>> PAGE_BITS;
        if (number >= pages.length) {
            pages = Arrays.copyOf(pages, number * 2 + 1);
        }
        int[] page = pages[number];
        if (page == null || frozen.get(number)) {
            page = page == null ? newPage() : page.clone();
            pages[number] = page;
            frozen.clear(number);
        }
        page[index & (PAGE - 1)] = value;
    }

    /** Returns the new value. */
    public int add(int index, int amount) {
        set(index, get(index) + amount);
        return get(index);
    }

    public boolean isSet(int index) {
        return get(index) != 0;
    }

    public void set(int index, boolean value) {
        set(index, value ? 1 : 0);
    }

    long heapBytes() {
        return (long) pagesHeld * PAGE * Integer.BYTES;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes a column.
    private int[] newPage() {
        pagesHeld++;
        return new int[PAGE];
    }

    /** A copy that shares its pages with this one until they are next written. */
    IntColumn freeze() {
        IntColumn copy = new IntColumn();
        copy.pages = pages.clone();
        frozen.set(0, pages.length);
        return copy;
    }

    void writeTo(DataOutputStream out) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(PAGE * Integer.BYTES);
        out.writeInt(pages.length);
        for (int[] page : pages) {
            out.writeBoolean(page != null);
            if (page != null) {
                buffer.asIntBuffer().put(page);
                out.write(buffer.array());
            }
        }
    }

    void readFrom(DataInputStream in) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(PAGE * Integer.BYTES);
        int count = in.readInt();
        if (count < 0 || count > 1 << (Integer.SIZE - PAGE_BITS)) {
            throw new IOException("a column of " + count + " pages");
        }
        pages = new int[count][];
        for (int number = 0; number < count; number++) {
            if (in.readBoolean()) {
                int[] page = newPage();
                in.readFully(buffer.array());
                buffer.asIntBuffer().get(page);
                pages[number] = page;
            }
        }
    }
}
