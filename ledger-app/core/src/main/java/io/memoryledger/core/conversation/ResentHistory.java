package io.memoryledger.core.conversation;

import io.memoryledger.api.event.Digest;
import io.memoryledger.core.state.StoredMessage;
import io.memoryledger.core.state.TenantState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Tells which of a call's messages the conversation has already. Equal text is not enough, since people repeat
 * themselves: a message is old only if those around it show that it is history. The cost is that of the call, however
 * long the conversation.
 */
final class ResentHistory {
    /** Of the stored messages with one text, only this many of the newest are tried as the start of a stretch. */
    private static final int MOST_STARTS = 1_000;

    /** One message of the call. System messages are left out, as hosts put a changing one before every history. */
    record Entry(Digest digest, boolean byUser, boolean erased) {}

    private final TenantState state;
    private final Optional<StoredMessage> last;
    private final List<Entry> entries;

    private ResentHistory(TenantState state, Optional<StoredMessage> last, List<Entry> entries) {
        this.state = state;
        this.last = last;
        this.entries = entries;
    }

    /** For each entry up to the end of the history, the message that it repeats, if any. The rest are new. */
    static List<Optional<StoredMessage>> match(TenantState state, Optional<StoredMessage> last, List<Entry> entries) {
        ResentHistory history = new ResentHistory(state, last, entries);
        List<StoredMessage> overlap = history.overlap();
        // One exchange that was also said some time ago is said again, unless that would bring erased words back.
        boolean mayBeOlder = entries.stream().filter(Entry::byUser).count() > 1
                || entries.stream().anyMatch(Entry::erased);
        if (mayBeOlder && (overlap.isEmpty() || history.longestRun(0).size() > overlap.size())) {
            List<Optional<StoredMessage>> runs = history.runs();
            if (runs.size() > overlap.size()) {
                return runs;
            }
        }
        return overlap.stream().map(Optional::of).toList();
    }

    /** The longest end of the conversation with which the call begins. */
    private List<StoredMessage> overlap() {
        List<StoredMessage> end = new ArrayList<>();
        for (var message = last;
                message.isPresent() && end.size() < entries.size();
                message = message.get().previous()) {
            end.add(message.get());
        }
        Collections.reverse(end);
        long[] stored =
                end.stream().mapToLong(message -> message.digest().bits()).toArray();
        long[] sent = entries.stream().mapToLong(entry -> entry.digest().bits()).toArray();
        int length = stored.length;
        while (!Arrays.equals(stored, stored.length - length, stored.length, sent, 0, length)) {
            length--;
        }
        return end.subList(end.size() - length, end.size());
    }

    /** For a history that was edited, summarised or interleaved with another: all up to its last known stretch. */
    private List<Optional<StoredMessage>> runs() {
        List<Optional<StoredMessage>> history = new ArrayList<>();
        for (int from = 0; from < entries.size(); ) {
            List<StoredMessage> run = longestRun(from);
            int to = from + Math.max(1, run.size());
            if (run.size() > 1 && entries.subList(from, to).stream().anyMatch(Entry::byUser)) {
                entries.subList(history.size(), from)
                        .forEach(entry -> history.add(
                                StoredMessage.withDigest(state, entry.digest()).findFirst()));
                run.forEach(message -> history.add(Optional.of(message)));
                if (history.get(to - 1).equals(last)) {
                    break;
                }
            }
            from = to;
        }
        return history;
    }

    /** Of equally long ones, the newest. */
    private List<StoredMessage> longestRun(int from) {
        return StoredMessage.withDigest(state, entries.get(from).digest())
                .limit(MOST_STARTS)
                .map(start -> run(start, from))
                .reduce(List.of(), (best, run) -> run.size() > best.size() ? run : best);
    }

    private List<StoredMessage> run(StoredMessage start, int from) {
        List<StoredMessage> run = new ArrayList<>();
        for (var message = Optional.of(start); message.isPresent(); ) {
            run.add(message.get());
            int next = from + run.size();
            message =
                    next < entries.size() ? message.get().next(entries.get(next).digest()) : Optional.empty();
        }
        return run;
    }
}
