package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Memories;

/** Asks for a memory with those that it supersedes and those that supersede it: the nearest 100, oldest first. */
@Route(
        http = "GET /v1/memories/{id}/versions",
        cli = "memory versions",
        summary = "List the memories that supersede this one, and those that it supersedes.",
        permissions = Permission.AUDIT)
public record ListVersions(String id) implements Query<Memories> {}
