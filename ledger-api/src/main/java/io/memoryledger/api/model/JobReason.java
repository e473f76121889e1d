package io.memoryledger.api.model;

import io.memoryledger.api.WireName;

/** Why an attempt of a capture job failed, or why the job ended without notes. */
public enum JobReason implements WireName {
    UNREACHABLE,
    TIMEOUT,
    RATE_LIMITED,
    SERVER_ERROR,
    EMPTY_REPLY,
    CUT_REPLY,
    MALFORMED_REPLY,
    /** A note had an address that the messages do not have. */
    INVENTED_ADDRESS,
    /** The node stopped. */
    INTERRUPTED,
    /** An earlier message that the model was shown has been erased or withheld since. */
    CONTEXT_CHANGED,
    /** The endpoint answered 401 or 403. */
    KEY_REJECTED,
    /** The endpoint refused the request otherwise, as it does for a model that it lacks. */
    REQUEST_REJECTED,
    /** A restore lost the tenant's key. */
    KEY_LOST,
    NO_ENDPOINT,
    NO_MODEL,
    /** An incident suspects the message, or has quarantined one of its sentences. */
    WITHHELD,
    QUARANTINED,
    ERASED,
    /** The message's channel or its writer is. */
    SUSPENDED,
    POLICY,
    /** The model found nothing worth keeping. */
    NO_NOTES;

    /** Whether another attempt may go better. */
    public boolean passes() {
        return compareTo(CONTEXT_CHANGED) <= 0;
    }
}
