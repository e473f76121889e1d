package io.memoryledger.core.recall;

import io.memoryledger.api.model.Memory;
import java.util.ArrayList;
import java.util.List;

/** Keeps a prompt block within a number of tokens. Models' tokenizers differ, so the count is an estimate on the high side. */
public final class TokenBudget {
    private static final int LETTERS_PER_TOKEN = 4;
    private static final int FRAME = estimate(PromptBlock.of(List.of()));

    private TokenBudget() {}

    /** Whether even a block with no memory fits. */
    public static boolean holdsFrame(int tokens) {
        return FRAME <= tokens;
    }

    /** In order, each memory that still fits, so that one long memory does not keep out those after it. */
    public static List<Memory> fitting(List<Memory> memories, int tokens) {
        List<Memory> fitting = new ArrayList<>();
        int left = tokens - FRAME;
        for (Memory memory : memories) {
            int cost = estimate(PromptBlock.of(List.of(memory))) - FRAME;
            if (cost <= left) {
                fitting.add(memory);
                left -= cost;
            }
        }
        return fitting;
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
