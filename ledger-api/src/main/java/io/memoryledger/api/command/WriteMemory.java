package io.memoryledger.api.command;

import io.memoryledger.api.Body;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Write;

/** Writes a memory. The same write in the same session returns the first one. */
@Route(
        http = "POST /v1/sessions/{session}/memories",
        cli = "memory write",
        summary = "Write a fact, quote, note or procedure.",
        permissions = Permission.CAPTURE,
        creates = true)
public record WriteMemory(String session, @Body Write write) implements Command<Memory> {}
