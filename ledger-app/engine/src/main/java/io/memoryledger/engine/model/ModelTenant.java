package io.memoryledger.engine.model;

import io.memoryledger.api.Ledger;
import io.memoryledger.core.decision.SearchIndex;
import io.memoryledger.engine.store.StoredTenant;

/**
 * A tenant as the work with its model sees it.
 *
 * @param commands takes the server's own commands
 */
public record ModelTenant(StoredTenant stored, SearchIndex search, Ledger commands) {}
