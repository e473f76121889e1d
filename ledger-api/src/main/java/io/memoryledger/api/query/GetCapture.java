package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.CaptureJob;

/** Asks how the model's capture of a message went. Of several jobs for it, this is the newest. */
@Route(
        http = "GET /v1/captures/{source}",
        cli = "capture show",
        summary = "Show the model's capture of one message.",
        permissions = {Permission.CAPTURE, Permission.ADMIN, Permission.AUDIT})
public record GetCapture(String source) implements Query<CaptureJob> {}
