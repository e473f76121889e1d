package io.memoryledger.core.content;

import com.ibm.icu.text.Normalizer2;
import java.util.Arrays;
import java.util.Locale;

/**
 * NFKC_Casefold, with exactly ICU's result. ICU sorts and joins a run of combining characters in time by its square, so
 * a long run is sorted here first, and joined a piece at a time.
 */
final class CaseFolding {
    private static final Normalizer2 ICU = Normalizer2.getNFKCCasefoldInstance();
    private static final int LONGEST_PLAIN_RUN = 64;
    private static final int PIECE = 256;

    private CaseFolding() {}

    static String of(String text) {
        if (isAscii(text)) {
            return text.toLowerCase(Locale.ROOT);
        }
        return hasLongRun(text) ? composed(sorted(decomposed(text))) : ICU.normalize(text);
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasLongRun(String text) {
        int run = 0;
        for (int i = 0; i < text.length() && run <= LONGEST_PLAIN_RUN; ) {
            int next = text.codePointAt(i);
            run = next < 0x80 || ICU.hasBoundaryBefore(next) ? 0 : run + 1;
            i += Character.charCount(next);
        }
        return run > LONGEST_PLAIN_RUN;
    }

    private static int[] decomposed(String text) {
        StringBuilder all = new StringBuilder(text.length());
        text.codePoints().forEach(each -> {
            String mapping = ICU.getDecomposition(each);
            all.append(mapping == null ? Character.toString(each) : mapping);
        });
        return all.codePoints().toArray();
    }

    /** Each run of marks goes into the order of their classes, and marks of one class keep theirs. */
    private static int[] sorted(int[] text) {
        int[] sorted = text.clone();
        for (int start = 0; start < text.length; start++) {
            int end = start;
            while (end < text.length && ICU.getCombiningClass(text[end]) != 0) {
                end++;
            }
            long[] places = new long[end - start];
            for (int i = start; i < end; i++) {
                places[i - start] = (long) ICU.getCombiningClass(text[i]) << Integer.SIZE | i;
            }
            Arrays.sort(places);
            for (int i = start; i < end; i++) {
                sorted[i] = text[(int) places[i - start]];
            }
            start = end;
        }
        return sorted;
    }

    /** A piece starts at a character of class 0, which can join only the character just before it. */
    private static String composed(int[] text) {
        StringBuilder done = new StringBuilder(text.length);
        for (int start = 0, end; start < text.length; start = end) {
            end = Math.min(text.length, start + PIECE);
            while (end < text.length && ICU.getCombiningClass(text[end]) != 0) {
                end++;
            }
            int last = done.isEmpty() ? 0 : done.offsetByCodePoints(done.length(), -1);
            String piece = done.substring(last) + new String(text, start, end - start);
            done.setLength(last);
            done.append(ICU.normalize(piece));
        }
        return done.toString();
    }
}
