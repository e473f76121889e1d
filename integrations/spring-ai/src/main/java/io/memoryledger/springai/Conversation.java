package io.memoryledger.springai;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.BlankText;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.ReportOutcome;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.Outcome;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Shows the ledger what one session's model sees, says and wants to do. */
final class Conversation {
    /** At four bytes each, these fit the default limit on a query. */
    private static final int QUERY_CHARACTERS = 4_000;

    private static final int MOST_WAITING = 100;

    /** What the ledger refuses in a text, though a model may well be shown it. */
    private static final Pattern UNSTORABLE = Pattern.compile("[\\x00\\p{Cs}]");

    private final Ledger ledger;
    private final String session;
    private final @Nullable String subject;

    /** The refs of calls that went to a reviewer, by the call's digest: asking again must name the same action. */
    private final Map<String, String> reviewed = new LinkedHashMap<>();

    Conversation(Ledger ledger, String session, @Nullable String subject) {
        this.ledger = ledger;
        this.session = session;
        this.subject = subject;
    }

    String session() {
        return session;
    }

    Recall.Recalled recall(String text, int limit) {
        String start = text.strip().substring(0, Math.min(text.strip().length(), QUERY_CHARACTERS));
        return ledger.call(Recall.of(session, storable(start).orElse(null)).atMost(limit));
    }

    /** Registers text from outside, and answers with its source's id unless it is blank. */
    Optional<String> recordInput(String channel, String text) {
        return storable(text).map(stored -> {
            String id = ledger.call(new RegisterSource(newId(), stored, Map.of(), subject, channel, null))
                    .id();
            ledger.call(new ReadSource(session, id));
            return id;
        });
    }

    void recordReply(String text) {
        recordOutput("assistant", text);
    }

    /** A tool may echo its input, so its result is exposed to all that the session has seen. */
    void recordToolResult(String tool, @Nullable String result) {
        recordOutput("tool:" + tool, requireNonNullElse(result, ""));
    }

    private void recordOutput(String channel, String text) {
        storable(text)
                .ifPresent(stored -> ledger.call(
                        RegisterSource.of(newId(), stored).via(channel).outputOf(session)));
    }

    /** Only this call holds the ref, so an answer marked as a repeat comes from the client's retry, not from a run. */
    AskGate.Answer ask(String tool, Map<String, JsonNode> arguments) {
        String call = Digests.of(List.of(tool, arguments));
        String waiting = takeRef(call);
        String ref = requireNonNullElse(waiting, UUID.randomUUID().toString());
        // A review must outlast an outage or a suspension, so only an allow uses it up.
        boolean keep = waiting != null;
        try {
            AskGate.Answer answer = ledger.call(new AskGate(session, ref, tool, arguments));
            keep = answer.decision() == Decision.NEEDS_APPROVAL || (keep && answer.decision() == Decision.DENY);
            return answer;
        } finally {
            if (keep) {
                keepRef(call, ref);
            }
        }
    }

    void report(AskGate.Answer allowed, Outcome outcome) {
        ledger.call(new ReportOutcome(allowed.id(), outcome));
    }

    private synchronized @Nullable String takeRef(String call) {
        return reviewed.remove(call);
    }

    private synchronized void keepRef(String call, String ref) {
        reviewed.put(call, ref);
        if (reviewed.size() > MOST_WAITING) {
            reviewed.remove(reviewed.keySet().iterator().next());
        }
    }

    private static Optional<String> storable(String text) {
        return BlankText.is(text)
                ? Optional.empty()
                : Optional.of(UNSTORABLE.matcher(text).replaceAll("\uFFFD"));
    }

    private static String newId() {
        return "turn-" + UUID.randomUUID();
    }
}
