package io.memoryledger.api.client;

import io.memoryledger.api.Call;
import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.command.CloseIncident;
import io.memoryledger.api.command.CloseSession;
import io.memoryledger.api.command.ContinueConversation;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.Extract;
import io.memoryledger.api.command.Forget;
import io.memoryledger.api.command.GateAction;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.command.ImportNotes;
import io.memoryledger.api.command.LinkConversation;
import io.memoryledger.api.command.OpenContext;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadMemories;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.Remember;
import io.memoryledger.api.command.RemoveModel;
import io.memoryledger.api.command.ReportOutcome;
import io.memoryledger.api.command.ReportToolOutcome;
import io.memoryledger.api.command.Resume;
import io.memoryledger.api.command.RetestIncident;
import io.memoryledger.api.command.RetractMemory;
import io.memoryledger.api.command.ReviewAction;
import io.memoryledger.api.command.ReviewMemory;
import io.memoryledger.api.command.RevokeKey;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.command.SetModel;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.command.Suspend;
import io.memoryledger.api.command.TriageIncident;
import io.memoryledger.api.command.WithdrawIncident;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.query.Query;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Decides whether a call is sent again, and when. */
final class Retries {
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    /**
     * Commands that leave the ledger as one attempt would, apart from a line of history or an unused, empty session.
     * {@link CreateKey} would leave a key that nobody holds. A command that is not listed is never repeated.
     */
    private static final Set<Class<?>> REPEATABLE = Set.of(
            RevokeKey.class,
            SetPolicy.class,
            SetModel.class,
            RemoveModel.class,
            AddMessages.class,
            Search.class,
            OpenContext.class,
            Remember.class,
            Forget.class,
            ContinueConversation.class,
            ReportToolOutcome.class,
            ReadMemories.class,
            LinkConversation.class,
            RegisterSource.class,
            OpenSession.class,
            CloseSession.class,
            ReadSource.class,
            WriteMemory.class,
            WriteMemories.class,
            Extract.class,
            ImportNotes.class,
            RetractMemory.class,
            Recall.class,
            ReportOutcome.class,
            ReviewAction.class,
            ReviewMemory.class,
            Suspend.class,
            Resume.class,
            OpenIncident.class,
            GiveVerdicts.class,
            TriageIncident.class,
            WithdrawIncident.class,
            RetestIncident.class,
            CloseIncident.class,
            Erase.class);

    private Retries() {}

    static boolean safeToRepeat(Call<?> call) {
        // With no ref, the gate would take the second attempt for another action.
        if (call instanceof AskGate ask) {
            return ask.ref() != null;
        }
        if (call instanceof GateAction gate) {
            return gate.ref() != null;
        }
        // Without replaceKey, a second attempt would hide the first one's success behind a conflict.
        if (call instanceof CreateTenant create) {
            return create.replaceKey();
        }
        return call instanceof Query<?> || REPEATABLE.contains(call.getClass());
    }

    /** How long to wait after a refusal, or nothing if it stands. A server that answers 429 has not acted. */
    static Optional<Duration> after(HttpResponse<?> response, boolean safeToRepeat, int attempt) {
        int status = response.statusCode();
        boolean outcomeUnknown = status == 502 || status == 503 || status == 504;
        if (status != 429 && !(outcomeUnknown && safeToRepeat)) {
            return Optional.empty();
        }
        Duration asked = response.headers()
                .firstValue("Retry-After")
                .filter(seconds -> seconds.matches("\\d{1,9}"))
                .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
                .orElse(Duration.ZERO);
        return asked.compareTo(LONGEST_PAUSE) > 0 ? Optional.empty() : Optional.of(asked.plus(backoff(attempt)));
    }

    /** Doubles from about 0.1 s to about 3 s, at random within that, so that clients do not return in step. */
    static Duration backoff(int attempt) {
        long longest = 100L << Math.min(attempt - 1, 5);
        return Duration.ofMillis(ThreadLocalRandom.current().nextLong(longest / 2, longest));
    }
}
