package io.memoryledger.api.model;

import io.memoryledger.api.WireName;

/** What a responder can stop: a key's writes, a channel's sources, an action, or recall for a subject. */
public enum Suspendable implements WireName {
    WRITER,
    CHANNEL,
    ACTION,
    RECALL
}
