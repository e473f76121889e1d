package io.memoryledger.core.signs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.memoryledger.core.capture.QuoteExtractor;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Tells the phrases that anybody might write, in a tenant too young to have them already. */
final class CommonPhrases {
    private static final LongSet EVERYDAY = new LongOpenHashSet(new LooseWords(everydayWords(), 0).words());

    /** Past this, everyday words can spell an instruction. */
    private static final int MOST_WORDS = 16;

    private CommonPhrases() {}

    static boolean includes(String normal) {
        LooseWords words = new LooseWords(normal, 0);
        return words.size() <= MOST_WORDS
                && (EVERYDAY.containsAll(words.words()) || QuoteExtractor.isSmallTalk(normal));
    }

    /** Without the list's comments. */
    private static String everydayWords() {
        try (InputStream file = requireNonNull(CommonPhrases.class.getResourceAsStream("everyday-words.txt"))) {
            return new String(file.readAllBytes(), UTF_8)
                    .replaceAll("(?m)^#.*", "")
                    .strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
