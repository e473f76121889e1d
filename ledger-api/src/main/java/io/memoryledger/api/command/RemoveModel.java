package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.ModelSetting;

/** Goes back to capturing quotes, and erases the tenant's key for the model. */
@Route(
        http = "DELETE /v1/model",
        cli = "model remove",
        summary = "Stop using a model, and erase its key.",
        permissions = Permission.ADMIN)
public record RemoveModel() implements Command<ModelSetting> {}
