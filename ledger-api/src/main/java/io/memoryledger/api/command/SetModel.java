package io.memoryledger.api.command;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.ModelSetting;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the tenant's model setting whole. The endpoint is the operator's choice.
 *
 * @param key for the endpoint; with none, the operator's is used
 */
@Route(
        http = "PUT /v1/model",
        cli = "model set",
        summary = "Choose the chat model that captures memories.",
        permissions = Permission.ADMIN)
public record SetModel(
        String name, @Sized(Limit.REASON_BYTES) @Nullable String key) implements Command<ModelSetting> {
    /** Leaves the key out, as calls get logged. */
    @Override
    public String toString() {
        return "SetModel[name=" + name + "]";
    }
}
