package io.memoryledger.engine.node;

import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.TenantReader;
import java.util.function.Function;

/** One call's reader. It takes in other nodes' events before its first read, so a call that reads nothing pays nothing. */
final class CaughtUpReader implements TenantReader {
    private final Tenant tenant;
    private boolean caughtUp;

    CaughtUpReader(Tenant tenant) {
        this.tenant = tenant;
    }

    @Override
    public <T> T read(Function<LedgerView, T> question) {
        if (!caughtUp) {
            tenant.catchUp();
            caughtUp = true;
        }
        return tenant.read(question);
    }
}
