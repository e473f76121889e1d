package io.memoryledger.api.model;

/** What a call created or acted on. */
public record Id(String id) {}
