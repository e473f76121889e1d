package io.memoryledger.core.content;

import com.ibm.icu.lang.UCharacter;
import java.util.Collection;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** How texts are compared. */
public final class TextComparison {
    private TextComparison() {}

    /** NFKC_Casefold, with white space trimmed and collapsed. Stored fingerprints depend on this staying as it is. */
    public static String normalise(String text) {
        char[] folded = CaseFolding.of(text).toCharArray();
        int length = 0;
        boolean gap = false;
        for (char next : folded) {
            if (next == ' ' || ((next < ' ' || next > '~') && UCharacter.isUWhiteSpace(next))) {
                gap = length > 0;
            } else {
                if (gap) {
                    folded[length++] = ' ';
                }
                folded[length++] = next;
                gap = false;
            }
        }
        return new String(folded, 0, length);
    }

    /** Whether any name or value in the content has the marker in it, both normalised. */
    public static boolean carries(Content content, String marker) {
        return carrying(marker).test(content);
    }

    /** The same test, for many contents. */
    public static Predicate<Content> carrying(String marker) {
        Substring wanted = new Substring(normalise(marker));
        return content -> wordsOf(content).anyMatch(text -> wanted.isIn(normalise(text)));
    }

    /** A JSON value as a person would read it: a string without its quotes. */
    public static String plain(JsonNode value) {
        return value.isString() ? value.stringValue() : value.toString();
    }

    /** Every string that a user gave in the content. */
    public static Stream<String> wordsOf(Content content) {
        if (content instanceof Content.OfSource source) {
            return Stream.concat(
                    Stream.of(source.text()), wordsOf(source.fields().entrySet()));
        }
        if (content instanceof Content.OfMemory memory) {
            return Stream.of(
                            Stream.of(memory.text()),
                            memory.tags().stream(),
                            Stream.ofNullable(memory.claimedOrigin()),
                            Stream.ofNullable(memory.metadata()).flatMap(metadata -> wordsOf(metadata.entrySet())))
                    .flatMap(Function.identity());
        }
        if (content instanceof Content.OfAction action) {
            return wordsOf(action.arguments().entrySet());
        }
        if (content instanceof Content.OfRecall recall) {
            return Stream.ofNullable(recall.request().query());
        }
        return Stream.of(((Content.OfText) content).text());
    }

    private static Stream<String> wordsOf(Collection<Map.Entry<String, JsonNode>> fields) {
        return fields.stream().flatMap(field -> Stream.concat(Stream.of(field.getKey()), wordsOf(field.getValue())));
    }

    private static Stream<String> wordsOf(JsonNode node) {
        if (node.isObject()) {
            return wordsOf(node.properties());
        }
        return node.isArray() ? node.valueStream().flatMap(TextComparison::wordsOf) : Stream.of(plain(node));
    }
}
