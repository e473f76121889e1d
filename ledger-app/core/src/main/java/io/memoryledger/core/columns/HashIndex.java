package io.memoryledger.core.columns;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds rows by a key that the caller holds. It lives in columns, so that loading a snapshot hashes nothing. */
public final class HashIndex {
    private static final int FEWEST_BUCKETS = 256;

    private final IntColumn highestRow;
    private final IntColumn buckets;
    private final IntColumn next;
    private final IntColumn hashes;

    public HashIndex(Columns columns) {
        highestRow = columns.ints();
        buckets = columns.ints();
        next = columns.ints();
        hashes = columns.ints();
    }

    /** Rows are added in rising order, and may leave gaps. */
    public void add(int row, long key) {
        int bucketsBefore = bucketCount();
        highestRow.set(0, row);
        hashes.set(row, hash(key));
        if (bucketCount() == bucketsBefore) {
            link(row);
            return;
        }
        for (int bucket = 0; bucket < bucketsBefore; bucket++) {
            buckets.set(bucket, 0);
        }
        for (int each = 1; each <= row; each++) {
            if (hashes.isSet(each)) {
                link(each);
            }
        }
    }

    /** The newest row that may have this key and passes {@code hasKey}, or 0. */
    public int find(long key, IntPredicate hasKey) {
        int hash = hash(key);
        for (int row = buckets.get(bucketOf(hash)); row != 0; row = next.get(row)) {
            if (hashes.get(row) == hash && hasKey.test(row)) {
                return row;
            }
        }
        return 0;
    }

    /** The rows that may have this key, newest first. */
    public IntStream candidates(long key) {
        int hash = hash(key);
        return IntStream.iterate(buckets.get(bucketOf(hash)), row -> row != 0, next::get)
                .filter(row -> hashes.get(row) == hash);
    }

    public static long pair(int first, int second) {
        return (long) first << Integer.SIZE | second;
    }

    private void link(int row) {
        int bucket = bucketOf(hashes.get(row));
        next.set(row, buckets.get(bucket));
        buckets.set(bucket, row);
    }

    private int bucketOf(int hash) {
        return hash & (bucketCount() - 1);
    }

    private int bucketCount() {
        return Math.max(FEWEST_BUCKETS, Integer.highestOneBit(highestRow.get(0)));
    }

    /** Never 0, which marks a gap. */
    private static int hash(long key) {
        return (int) HashCommon.murmurHash3(key) | Integer.MIN_VALUE;
    }
}
