package io.memoryledger.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A page under docs/, whose examples a test holds to the product. */
public record Guide(String page) {
    public static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();

    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|(\\S+)");

    /** The fenced blocks in one language, in order. */
    public List<String> blocks(String language) {
        List<String> blocks = Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
                .matcher(read(ROOT.resolve("docs").resolve(page)))
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(blocks).as("%s blocks in %s", language, page).isNotEmpty();
        return blocks;
    }

    /** The arguments of each {@code ./ledger} line in its shell blocks. */
    public List<List<String>> commands() {
        return blocks("sh").stream()
                .flatMap(String::lines)
                .filter(line -> line.startsWith("./ledger "))
                .map(line ->
                        WORD.matcher(line).results().skip(1).map(Guide::word).toList())
                .toList();
    }

    /** Each Java block must stand, apart from white space, in one of these test classes. */
    public void assertJavaIsIn(Class<?>... tested) {
        String code = Stream.of(tested)
                .map(type -> read(Path.of("src/test/java", type.getName().replace('.', '/') + ".java")))
                .collect(Collectors.joining());
        assertThat(blocks("java"))
                .allSatisfy(block -> assertThat(code.replaceAll("\\s", "")).contains(block.replaceAll("\\s", "")));
    }

    private static String word(MatchResult word) {
        return word.group(1) == null ? word.group(2) : word.group(1);
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
