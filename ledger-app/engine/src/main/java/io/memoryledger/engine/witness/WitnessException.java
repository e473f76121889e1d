package io.memoryledger.engine.witness;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;

/** A tenant is not served, because its events and its witness disagree. */
public final class WitnessException extends LedgerException {
    private static final long serialVersionUID = 1;

    private final String finding;

    WitnessException(String finding) {
        this(
                finding,
                "Start the server on the right database, or stop it and bring a backup in with 'ledger restore',"
                        + " which adds the later events; 'ledger check' names what differs");
    }

    WitnessException(String finding, String advice) {
        super(RefusalCode.UNAVAILABLE, "the tenant is not served, because " + finding + ". " + advice);
        this.finding = finding;
    }

    /** What is wrong, without the advice. */
    public String finding() {
        return finding;
    }
}
