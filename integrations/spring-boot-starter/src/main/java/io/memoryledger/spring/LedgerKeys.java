package io.memoryledger.spring;

import io.memoryledger.api.Ledger;

/** The application's ledger under its other keys. For example, no key can approve what it wrote itself. */
public interface LedgerKeys {
    /** The ledger as this key sees it. The key is checked with each call. */
    Ledger as(String key);
}
