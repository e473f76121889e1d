package io.memoryledger.api.model;

import io.memoryledger.api.WireName;

/** What a responder can stop: a key's writes, a channel's sources, an action, recall for a subject, or all of the tenant's writes and actions. */
public enum Suspendable implements WireName {
    WRITER,
    CHANNEL,
    ACTION,
    RECALL,
    TENANT
}
