package io.memoryledger.core.content;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Tags and entries of metadata in one form, so that the index and the rules filter by both in the same way. */
public final class MemoryLabels {
    /** No tag can have it. */
    private static final String METADATA = "\0";

    private MemoryLabels() {}

    /** The tags that keep a memory apart from others with the same text. */
    public static List<String> spaces(List<String> tags) {
        return tags.stream()
                .filter(tag -> tag.startsWith("@"))
                .distinct()
                .sorted()
                .toList();
    }

    /** The tags among these labels that say what a memory is about. One such as {@code @agent:7} only says whose it is. */
    public static List<String> topics(List<String> labels) {
        return labels.stream()
                .filter(label -> !label.startsWith(METADATA) && !(label.startsWith("@") && label.contains(":")))
                .toList();
    }

    public static List<String> of(List<String> tags, @Nullable Map<String, JsonNode> metadata) {
        if (metadata == null || metadata.isEmpty()) {
            return tags;
        }
        return Stream.concat(
                        tags.stream(),
                        metadata.entrySet().stream()
                                .map(entry -> METADATA + Hasher.canonical(entry.getKey(), entry.getValue())))
                .toList();
    }
}
