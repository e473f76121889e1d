package io.memoryledger.api.command;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Lists;
import io.memoryledger.api.model.Memories;
import io.memoryledger.api.model.Write;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A whole session in one call: reads one source, and writes memories that derive from it. */
@Route(
        http = "POST /v1/extractions",
        cli = "memory extract",
        summary = "Read one source and write its memories, in a session of their own.",
        permissions = Permission.CAPTURE,
        creates = true)
public record Extract(
        @Nullable String subject,
        String source,
        @Sized(Limit.BATCH) List<Write> memories) implements Command<Memories> {
    public Extract {
        memories = Lists.orEmpty(memories);
    }
}
