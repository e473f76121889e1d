package io.memoryledger.projections.review;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import java.util.ArrayList;
import java.util.List;

/** Two texts, line against line. Every line is marked, so no text can pass for a mark. */
final class LineDiff {
    /** The search takes time by the square of the lines; past this, all of one text replaces all of the other. */
    private static final int MOST_LINES = 1_000;

    private LineDiff() {}

    static String of(String before, String after) {
        List<String> older = before.lines().toList();
        List<String> newer = after.lines().toList();
        List<String> lines = new ArrayList<>();
        if (older.size() + newer.size() > MOST_LINES) {
            mark(lines, "-", older);
            mark(lines, "+", newer);
        } else {
            for (AbstractDelta<String> delta :
                    DiffUtils.diff(older, newer, true).getDeltas()) {
                boolean same = delta.getType() == DeltaType.EQUAL;
                mark(lines, same ? " " : "-", delta.getSource().getLines());
                mark(lines, "+", same ? List.of() : delta.getTarget().getLines());
            }
        }
        return String.join("\n", lines);
    }

    private static void mark(List<String> lines, String mark, List<String> marked) {
        marked.forEach(line -> lines.add(mark + line));
    }
}
