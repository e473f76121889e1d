package io.memoryledger.web.request;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.engine.node.Caller;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps busy or stalled tenants from holding all of something, such as the web server's threads. A tenant may have three
 * parts for each that is free: three quarters when it is alone, and some is always left for the next tenant.
 */
public final class TenantShares {
    private static final int HELD_PER_FREE = 3;

    private final Map<@Nullable String, Long> held = new HashMap<>();
    private long free;

    public TenantShares(long total) {
        free = total;
    }

    public synchronized void take(Caller caller, long amount) {
        if (held.getOrDefault(caller.tenant(), 0L) >= HELD_PER_FREE * free) {
            throw RefusalCode.RATE_LIMITED.because(
                    "too many of this tenant's requests are in progress; send it again shortly");
        }
        held.merge(caller.tenant(), amount, Long::sum);
        free -= amount;
    }

    public synchronized void giveBack(Caller caller, long amount) {
        held.computeIfPresent(caller.tenant(), (tenant, own) -> own == amount ? null : own - amount);
        free += amount;
    }
}
