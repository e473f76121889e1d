package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import org.jspecify.annotations.Nullable;

/** Retracts one of the subject's unverified memories in a conversation, as {@link RetractMemory} does in a session. */
@Route(
        http = "POST /v1/forget",
        cli = "forget",
        summary = "Retract one of a subject's memories in a conversation.",
        permissions = Permission.CAPTURE)
public record Forget(@Nullable String subject, @Nullable String conversation, String id)
        implements Command<RetractMemory.Retracted>, ConversationCall {}
