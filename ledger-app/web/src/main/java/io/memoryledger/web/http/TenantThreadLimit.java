package io.memoryledger.web.http;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.engine.node.Caller;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps busy or stalled tenants from holding all of the web server's threads. A tenant may have three for each that is
 * free: three quarters of them when it is alone, and some are always left for the next tenant and for the probes.
 */
final class TenantThreadLimit {
    private static final int HELD_PER_FREE = 3;

    private final Map<@Nullable String, Integer> held = new HashMap<>();
    private int free;

    TenantThreadLimit(int threads) {
        free = threads;
    }

    synchronized void take(Caller caller) {
        if (held.getOrDefault(caller.tenant(), 0) >= (long) HELD_PER_FREE * free) {
            throw RefusalCode.RATE_LIMITED.because(
                    "too many of this tenant's requests are in progress; send it again shortly");
        }
        held.merge(caller.tenant(), 1, Integer::sum);
        free--;
    }

    synchronized void giveBack(Caller caller) {
        held.computeIfPresent(caller.tenant(), (tenant, count) -> count == 1 ? null : count - 1);
        free++;
    }
}
