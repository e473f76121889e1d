package io.memoryledger.api.command;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Lists;
import io.memoryledger.api.model.Memories;
import io.memoryledger.api.model.Write;
import java.util.List;

/** Makes several writes in order: all of them, or none. */
@Route(
        http = "POST /v1/sessions/{session}/memories/batch",
        cli = "memory batch",
        summary = "Write several memories, all or none.",
        permissions = Permission.CAPTURE,
        creates = true)
public record WriteMemories(
        String session, @Sized(Limit.BATCH) List<Write> memories) implements Command<Memories> {
    public WriteMemories {
        memories = Lists.orEmpty(memories);
    }
}
