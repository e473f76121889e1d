package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.ModelSetting;

/** Asks for the tenant's model setting. */
@Route(http = "GET /v1/model", cli = "model show", summary = "Show the tenant's model.", permissions = Permission.ADMIN)
public record GetModel() implements Query<ModelSetting> {}
