package io.memoryledger.api.command;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import java.util.List;

/** Lets the sources of an erased subject who has come back be registered again. What was erased stays erased. */
@Route(
        http = "POST /v1/subjects/readmit",
        cli = "subject readmit",
        summary = "Lift the tombstones that erasure left on a returning subject's sources.",
        permissions = Permission.ERASE)
public record ReadmitSubject(
        String subject, @Sized(Limit.REASON_BYTES) String reason) implements Command<ReadmitSubject.Readmitted> {
    /** The sources whose tombstones this call lifted. An incident's tombstone is not among them. */
    public record Readmitted(List<String> sources) {}
}
