package io.memoryledger.api.model;

/** Whether something is suspended now. */
public record Suspension(Suspendable target, String name, boolean suspended) {}
