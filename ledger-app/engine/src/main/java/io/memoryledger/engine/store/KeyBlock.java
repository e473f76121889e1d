package io.memoryledger.engine.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A block of random keys, one for each sequence from {@code start} on. A row of content names the block that has its key.
 *
 * @param name the start, and a random part that sets it apart from other writers' blocks
 */
public record KeyBlock(int tenant, long start, String name) {
    public static final int KEY_BYTES = 16;

    private static final Pattern NAME = Pattern.compile("\\d{12}-\\p{XDigit}{16}");

    static KeyBlock of(int tenant, long start, long random) {
        return new KeyBlock(tenant, start, String.format(Locale.ROOT, "%012d-%016x", start, random));
    }

    /** Empty for any other name. */
    public static Optional<KeyBlock> named(int tenant, String name) {
        return NAME.matcher(name).matches()
                ? Optional.of(new KeyBlock(tenant, Long.parseLong(name.substring(0, name.indexOf('-'))), name))
                : Optional.empty();
    }

    /** The block that a row's column {@code salt} names. Empty for a row in the clear, which has its salt there. */
    public static Optional<KeyBlock> inColumn(TenantRow tenant, byte[] salt) {
        return named(tenant.number(), new String(salt, US_ASCII));
    }

    /** What a row has in its column {@code salt}. */
    public byte[] column() {
        return name.getBytes(US_ASCII);
    }

    /** Empty if it has been destroyed. */
    Optional<RowKey> keyIn(byte[] keys, long sequence) {
        long offset = (sequence - start) * KEY_BYTES;
        if (offset < 0 || offset + KEY_BYTES > keys.length) {
            return Optional.empty();
        }
        byte[] key = Arrays.copyOfRange(keys, (int) offset, (int) offset + KEY_BYTES);
        return Arrays.equals(key, new byte[KEY_BYTES]) ? Optional.empty() : Optional.of(new RowKey(key));
    }
}
