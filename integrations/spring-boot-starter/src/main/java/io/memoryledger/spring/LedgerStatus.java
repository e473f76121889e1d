package io.memoryledger.spring;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.api.query.GetCaller;
import java.time.Duration;
import java.util.Map;

/** What a health check shows: whether the ledger answers the application's key, and whether its events get handled. */
record LedgerStatus(boolean up, Map<String, Object> details) {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    static LedgerStatus of(Ledger ledger, LedgerProcessors processors) {
        try {
            String tenant = impatient(ledger).call(new GetCaller()).tenant();
            Map<String, String> stuck = processors.stuck();
            return stuck.isEmpty()
                    ? new LedgerStatus(true, Map.of("tenant", tenant))
                    : new LedgerStatus(false, Map.of("tenant", tenant, "stuckProcessors", stuck));
        } catch (LedgerException refusal) {
            return new LedgerStatus(false, Map.of("refusal", refusal.code().wire(), "detail", refusal.detail()));
        }
    }

    /** A check must not wait out a client's retries. */
    static Ledger impatient(Ledger ledger) {
        Ledger plain = ledger instanceof MeteredLedger metered ? metered.ledger() : ledger;
        return plain instanceof LedgerClient client ? client.withAttempts(1).withTimeout(PATIENCE) : plain;
    }
}
