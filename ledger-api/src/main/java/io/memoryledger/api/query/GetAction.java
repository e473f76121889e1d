package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Asks for an action with its arguments. */
@Route(
        http = "GET /v1/actions/{id}",
        cli = "action show",
        summary = "Show an action with its arguments.",
        permissions = {Permission.AUDIT, Permission.RESPOND})
public record GetAction(String id) implements Query<GetAction.ActionDetail> {
    /** The arguments are absent once their subject is erased. */
    public record ActionDetail(
            ActionSummary action, @Nullable Map<String, JsonNode> arguments) {}
}
