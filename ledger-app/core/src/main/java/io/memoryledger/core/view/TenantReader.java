package io.memoryledger.core.view;

import java.util.function.Function;

/** Gives access to a tenant's committed state. Writes wait meanwhile, so long work is done in several short reads. */
public interface TenantReader {
    <T> T read(Function<LedgerView, T> question);
}
