package io.memoryledger.engine.witness;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;

/** A tenant is not served, because its events and its witness disagree. */
public final class WitnessException extends LedgerException {
    private static final long serialVersionUID = 1;

    static final String RESTORE =
            "Start the server on the right database, or stop it and bring a backup in with 'ledger restore',"
                    + " which adds the later events; 'ledger check' names what differs";

    private final String finding;
    private final boolean aboutEvents;

    /** The stored events are not those that were witnessed. */
    WitnessException(String finding) {
        this(finding, RESTORE, true);
    }

    WitnessException(String finding, String advice) {
        this(finding, advice, false);
    }

    private WitnessException(String finding, String advice, boolean aboutEvents) {
        super(RefusalCode.UNAVAILABLE, "the tenant is not served, because " + finding + ". " + advice);
        this.finding = finding;
        this.aboutEvents = aboutEvents;
    }

    /** False if the fault may lie with the witness, or with which one was given. */
    boolean aboutEvents() {
        return aboutEvents;
    }

    /** What is wrong, without the advice. */
    public String finding() {
        return finding;
    }
}
