package io.memoryledger.api.model;

import io.memoryledger.api.WireName;

/** How far the capture of one message by the tenant's model has come. */
public enum JobStatus implements WireName {
    WAITING,
    RUNNING,
    /** The model's notes are stored, if it had any. */
    DONE,
    /** The model could not be used, and the message was quoted instead. */
    QUOTED,
    /** Nothing was stored. */
    REFUSED;

    public boolean ended() {
        return this != WAITING && this != RUNNING;
    }
}
