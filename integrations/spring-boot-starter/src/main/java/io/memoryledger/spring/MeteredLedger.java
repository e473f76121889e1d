package io.memoryledger.spring;

import io.memoryledger.api.Call;
import io.memoryledger.api.Correlation;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;

/** Times each call, by its type and its outcome. No tag holds anything that a user chose. */
record MeteredLedger(Ledger ledger, MeterRegistry meters) implements Ledger {
    @Override
    public <R> R call(Call<R> call) {
        Timer.Sample sample = Timer.start(meters);
        String outcome = "error";
        try {
            R reply = ledger.call(call);
            outcome = "ok";
            return reply;
        } catch (LedgerException refusal) {
            outcome = refusal.code().wire();
            throw refusal;
        } finally {
            sample.stop(meters.timer("ledger.calls", "type", call.getClass().getSimpleName(), "outcome", outcome));
        }
    }

    @Override
    public Ledger withCorrelation(Correlation correlation) {
        return new MeteredLedger(ledger.withCorrelation(correlation), meters);
    }
}
