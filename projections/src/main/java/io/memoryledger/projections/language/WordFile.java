package io.memoryledger.projections.language;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Reads lists of words, this package's and Lucene's. */
final class WordFile {
    private WordFile() {}

    /** The words of each line that has any before its comment. */
    static List<List<String>> lines(Class<?> beside, String name) {
        try (InputStream file = requireNonNull(beside.getResourceAsStream(name), name)) {
            return new String(file.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.substring(0, Math.min((line + "#").indexOf('#'), (line + "|").indexOf('|')))
                            .strip())
                    .filter(line -> !line.isEmpty())
                    .map(line -> List.of(line.replace('\t', ' ').split(" ")).stream()
                            .filter(word -> !word.isEmpty())
                            .toList())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> words(Class<?> beside, String name) {
        return lines(beside, name).stream().flatMap(List::stream).toList();
    }
}
