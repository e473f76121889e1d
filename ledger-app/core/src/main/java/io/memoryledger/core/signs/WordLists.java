package io.memoryledger.core.signs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Reads the lists that lie beside this package's classes. */
final class WordLists {
    private WordLists() {}

    /** Without its comments. */
    static String read(String name) {
        try (InputStream file = requireNonNull(WordLists.class.getResourceAsStream(name))) {
            return new String(file.readAllBytes(), UTF_8)
                    .replaceAll("(?m)^#.*", "")
                    .strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
