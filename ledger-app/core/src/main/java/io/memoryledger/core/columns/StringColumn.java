package io.memoryledger.core.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.HashCommon;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers strings from 1, and keeps them packed as UTF-8. */
public final class StringColumn {
    private final Counter rows;
    private final IntColumn words;
    private final IntColumn end;
    private final IntColumn length;
    private final HashIndex index;

    public StringColumn(Columns columns) {
        rows = new Counter(columns);
        words = columns.ints();
        end = columns.ints();
        length = columns.ints();
        index = new HashIndex(columns);
    }

    public int size() {
        return rows.last();
    }

    /** The number of a name, or 0 if it is unknown or absent. */
    public int find(@Nullable String name) {
        return name == null ? 0 : index.find(hash(name), row -> name(row).equals(name));
    }

    /** The number of a name, which it is given now if it had none; 0 for an absent one. */
    public int intern(@Nullable String name) {
        int known = find(name);
        if (known != 0 || name == null) {
            return known;
        }
        int row = rows.next();
        byte[] bytes = name.getBytes(UTF_8);
        ByteBuffer padded = ByteBuffer.wrap(Arrays.copyOf(bytes, (bytes.length + 3) / Integer.BYTES * Integer.BYTES));
        int word = end.get(row - 1);
        while (padded.hasRemaining()) {
            words.set(word++, padded.getInt());
        }
        end.set(row, word);
        length.set(row, bytes.length);
        index.add(row, hash(name));
        return row;
    }

    public String name(int row) {
        byte[] bytes = new byte[(end.get(row) - end.get(row - 1)) * Integer.BYTES];
        ByteBuffer padded = ByteBuffer.wrap(bytes);
        for (int word = end.get(row - 1); padded.hasRemaining(); word++) {
            padded.putInt(words.get(word));
        }
        return new String(bytes, 0, length.get(row), UTF_8);
    }

    public @Nullable String nameOrNull(int row) {
        return row == 0 ? null : name(row);
    }

    /** Equal {@code String.hashCode}s are easy to make, and ids come from outside. */
    private static long hash(String name) {
        long hash = name.length();
        for (int i = 0; i < name.length(); i++) {
            hash = HashCommon.mix(hash ^ name.charAt(i));
        }
        return hash;
    }
}
