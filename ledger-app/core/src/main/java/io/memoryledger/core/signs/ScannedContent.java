package io.memoryledger.core.signs;

import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.TextComparison;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A memory's or a source's content in the forms in which signs are looked for. Each is made once, and only if asked for. */
public final class ScannedContent {
    private final Content content;
    private @Nullable String text;
    private @Nullable List<String> allTexts;
    private @Nullable List<String> addresses;

    public ScannedContent(Content content) {
        this.content = content;
    }

    /** Normalised. */
    String text() {
        if (text == null) {
            text = TextComparison.normalise(ItemContents.textOf(content));
        }
        return text;
    }

    /** Its text, which comes first, and its tags, fields and claims. All are normalised. */
    List<String> allTexts() {
        if (allTexts == null) {
            allTexts = Stream.concat(
                            Stream.of(text()),
                            TextComparison.wordsOf(content).skip(1).map(TextComparison::normalise))
                    .toList();
        }
        return allTexts;
    }

    /** The keys of the addresses in any of its texts. */
    List<String> addresses() {
        if (addresses == null) {
            addresses = TextComparison.wordsOf(content)
                    .flatMap(AddressKeys::in)
                    .distinct()
                    .toList();
        }
        return addresses;
    }
}
