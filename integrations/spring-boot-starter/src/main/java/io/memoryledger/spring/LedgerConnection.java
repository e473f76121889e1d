package io.memoryledger.spring;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.isolated.IsolatedEngine;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server, or the engine in this process, with the key that the application uses. */
final class LedgerConnection implements LedgerKeys, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LedgerConnection.class);

    private final LedgerKeys ledgers;
    private final String key;
    private final MeterRegistry meters;
    private final Runnable closing;

    private LedgerConnection(LedgerKeys ledgers, String key, MeterRegistry meters, Runnable closing) {
        this.ledgers = ledgers;
        this.key = key;
        this.meters = meters;
        this.closing = closing;
    }

    static LedgerConnection open(LedgerProperties settings, MeterRegistry meters) {
        if ((settings.url() == null) == (settings.data() == null)) {
            throw new LedgerSettingException(
                    "ledger.url or ledger.data",
                    "set exactly one of them: ledger.url, with ledger.key, to talk to a server, or ledger.data to run the ledger in this process");
        }
        return settings.url() != null ? toServer(settings.url(), settings, meters) : inProcess(settings, meters);
    }

    Ledger ledger() {
        return as(key);
    }

    @Override
    public Ledger as(String other) {
        return new MeteredLedger(ledgers.as(other), meters);
    }

    @Override
    public void close() {
        closing.run();
    }

    private static LedgerConnection toServer(String url, LedgerProperties settings, MeterRegistry meters) {
        EngineStarter.requireUnset(settings);
        String key = settings.key();
        if (key == null) {
            throw new LedgerSettingException("ledger.key", "it is required with ledger.url");
        }
        LedgerClient server = blaming("ledger.url", () -> LedgerClient.of(url, "unset"));
        LedgerClient client = blaming("ledger.key", () -> server.withKey(key))
                .withTimeout(LedgerProperties.positive("ledger.timeout", settings.timeout()));
        checkKey(LedgerStatus.impatient(client), "ledger.url");
        return new LedgerConnection(client::withKey, key, meters, () -> {});
    }

    private static LedgerConnection inProcess(LedgerProperties settings, MeterRegistry meters) {
        IsolatedEngine engine = EngineStarter.start(settings, meters);
        try {
            String key = Optional.ofNullable(settings.key())
                    .or(engine::adminKey)
                    .orElseThrow(() -> new LedgerSettingException(
                            "ledger.key", "it is required, as the keys folder has no admin.key"));
            checkKey(engine.as(key), "ledger.data");
            return new LedgerConnection(engine::as, key, meters, engine::close);
        } catch (RuntimeException e) {
            engine.close();
            throw e;
        }
    }

    /** An outage is no wrong setting, so the application starts, with its health down. */
    private static void checkKey(Ledger ledger, String place) {
        try {
            ledger.call(new GetCaller());
        } catch (LedgerException refusal) {
            switch (refusal.code()) {
                case UNAUTHENTICATED, FORBIDDEN -> throw new LedgerSettingException("ledger.key", refusal.detail());
                case UNAVAILABLE, RATE_LIMITED ->
                    LOG.warn("The ledger at {} does not answer yet: {}", place, refusal.detail());
                default ->
                    throw new LedgerSettingException(place, "what answers there is not a ledger: " + refusal.detail());
            }
        }
    }

    private static <T> T blaming(String setting, Supplier<T> work) {
        try {
            return work.get();
        } catch (IllegalArgumentException e) {
            throw new LedgerSettingException(setting, String.valueOf(e.getMessage()));
        }
    }
}
