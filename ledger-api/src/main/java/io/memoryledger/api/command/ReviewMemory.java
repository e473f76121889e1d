package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * Approves or rejects a memory that another key wrote. With no scope, an approval leaves it as it is.
 *
 * @param reinstate approve it although it was retracted, which brings it back
 */
@Route(
        http = "POST /v1/memories/{id}/review",
        cli = "memory review",
        summary = "Approve, widen, reject or reinstate a memory.",
        permissions = Permission.REVIEW)
public record ReviewMemory(
        String id, Verdict verdict, @Nullable Scope scope, boolean reinstate) implements Command<Memory> {
    public ReviewMemory(String id, Verdict verdict, @Nullable Scope scope) {
        this(id, verdict, scope, false);
    }
}
