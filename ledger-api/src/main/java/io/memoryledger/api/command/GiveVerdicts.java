package io.memoryledger.api.command;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Items;

/**
 * Judges what an incident holds.
 *
 * @param clear suspects that do not carry the poison
 * @param confirm suspects that do, and so become roots
 * @param release quarantined memories to free, and sources to open to new revisions
 */
@Route(
        http = "POST /v1/incidents/{id}/verdicts",
        cli = "incident judge",
        summary = "Clear or confirm suspects, or release what is quarantined.",
        permissions = Permission.RESPOND)
public record GiveVerdicts(String id, Items clear, Items confirm, Items release) implements Command<Incident> {
    public GiveVerdicts {
        clear = requireNonNullElse(clear, Items.NONE);
        confirm = requireNonNullElse(confirm, Items.NONE);
        release = requireNonNullElse(release, Items.NONE);
    }
}
