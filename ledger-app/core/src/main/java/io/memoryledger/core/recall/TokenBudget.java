package io.memoryledger.core.recall;

import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Trust;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a prompt block within a number of tokens. Models' tokenizers differ, so the count is an estimate on the high side. */
public final class TokenBudget {
    private static final int LETTERS_PER_TOKEN = 4;
    private static final int FRAME = estimate(PromptBlock.of(List.of()));

    private TokenBudget() {}

    /** The block of memories that fit, or nothing if even an empty block would not. */
    public static String block(List<Memory> fitting, @Nullable Integer tokens) {
        return tokens == null || FRAME <= tokens ? PromptBlock.of(fitting) : "";
    }

    /**
     * In order, each memory that still fits, so that one long memory does not keep out those after it. The best trusted
     * one gets its room first, so that untrusted ones cannot use it up.
     */
    public static List<Memory> fitting(List<Memory> memories, @Nullable Integer tokens) {
        if (tokens == null) {
            return memories;
        }
        long left = (long) tokens - FRAME;
        Set<String> fitting = new HashSet<>();
        long room = left;
        Stream<Memory> bestTrusted = memories.stream()
                .filter(memory ->
                        (memory.trust() != Trust.UNVERIFIED || memory.trustedOrigin()) && cost(memory) <= room)
                .limit(1);
        for (Memory memory : Stream.concat(bestTrusted, memories.stream()).toList()) {
            int cost = cost(memory);
            if (cost <= left && fitting.add(memory.id())) {
                left -= cost;
            }
        }
        return memories.stream().filter(memory -> fitting.contains(memory.id())).toList();
    }

    private static int cost(Memory memory) {
        return estimate(PromptBlock.of(List.of(memory))) - FRAME;
    }

    /** A token for every four ASCII letters of a word with its space, and one to three for any other character. */
    private static int estimate(String text) {
        int tokens = 0;
        int inWord = 0;
        for (int codePoint : text.codePoints().toArray()) {
            if (codePoint == ' ') {
                tokens++;
                inWord = 1;
            } else if (codePoint < 0x80 && Character.isLetter(codePoint)) {
                tokens += inWord++ % LETTERS_PER_TOKEN == 0 ? 1 : 0;
            } else {
                tokens += codePoint < 0x800 ? 1 : 1 + Character.charCount(codePoint);
                inWord = 0;
            }
        }
        return tokens;
    }
}
