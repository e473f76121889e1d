package io.memoryledger.springai;

import io.memoryledger.api.model.DenialReason;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the model is told in place of the result of a tool that did not run. */
final class GateMessages {
    static final String UNREADABLE = "Not run: the arguments must be one JSON object, with no field repeated.";

    /** Narrow enough that a tool which imitates one of these can say nothing of its own. */
    private static final Pattern ACTION_ID = Pattern.compile("act-[0-9a-f]{20}");

    private GateMessages() {}

    static String waiting(String action) {
        return "Not run: a reviewer must approve the action " + action
                + ". Once it is approved, make the same call again.";
    }

    static String denied(DenialReason reason) {
        return "Not run: denied by policy (" + reason.wire() + ").";
    }

    static boolean isOne(@Nullable String text) {
        return text != null
                && text.startsWith("Not run")
                && (text.equals(UNREADABLE)
                        || Arrays.stream(DenialReason.values()).anyMatch(reason -> text.equals(denied(reason)))
                        || ACTION_ID.matcher(text).results().limit(1).anyMatch(id -> text.equals(waiting(id.group()))));
    }
}
