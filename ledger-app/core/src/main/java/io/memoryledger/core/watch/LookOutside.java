package io.memoryledger.core.watch;

import io.memoryledger.api.Call;
import io.memoryledger.api.model.Incident;

/** Sent by the server once what an incident quarantines has changed. No client can send it. */
public record LookOutside(String incident) implements Call<Incident> {}
