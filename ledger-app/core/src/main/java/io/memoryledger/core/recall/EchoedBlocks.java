package io.memoryledger.core.recall;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A text without the prompt blocks that a host put into it. Recalled memories that come back inside a message are not
 * that speaker's words, and must not gain the speaker's trust or lose their own lineage.
 *
 * @param memories the ids that the blocks listed
 */
public record EchoedBlocks(String rest, List<String> memories) {
    private static final Pattern LINE = Pattern.compile("\\{\"id\":\"([\\w-]{1,64})\",\"kind\":[^<>]*}");

    /** A block that lists anything but {@code known} memories is not the ledger's, and stays in the text. */
    public static EchoedBlocks cutFrom(String text, Predicate<String> known) {
        StringBuilder rest = new StringBuilder();
        List<String> memories = new ArrayList<>();
        int copied = 0;
        for (int at = text.indexOf(PromptBlock.OPENING); at >= 0; at = text.indexOf(PromptBlock.OPENING, at + 1)) {
            int from = at + PromptBlock.OPENING.length();
            // Angle brackets are escaped within a block, so the next one is its end.
            int to = text.indexOf('<', from);
            if (!text.startsWith(PromptBlock.CLOSING, to)) {
                continue;
            }
            List<Matcher> lines =
                    text.substring(from, to).lines().map(LINE::matcher).toList();
            if (lines.stream().allMatch(line -> line.matches() && known.test(line.group(1)))) {
                lines.forEach(line -> memories.add(line.group(1)));
                rest.append(text, copied, at);
                copied = to + PromptBlock.CLOSING.length();
            }
        }
        return new EchoedBlocks(
                copied == 0
                        ? text
                        : rest.append(text, copied, text.length()).toString().strip(),
                memories);
    }
}
