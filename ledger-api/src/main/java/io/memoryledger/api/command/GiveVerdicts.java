package io.memoryledger.api.command;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Lists;
import java.util.List;

/**
 * Judges what an incident holds.
 *
 * @param clear suspects that do not carry the poison
 * @param confirm items that do, and so become roots: suspects, or what was cleared or released by mistake
 * @param release quarantined memories to free, and sources to open to new revisions
 * @param clearRevisions single revisions to clear; a source with several to judge is cleared only in this way
 * @param confirmRevisions single revisions to confirm, each with the revisions after it
 * @param clearChanges the ids of retractions and supersessions that were meant, and so stand
 * @param confirmChanges the ids of those that were the attack's, and so are undone
 */
@Route(
        http = "POST /v1/incidents/{id}/verdicts",
        cli = "incident judge",
        summary = "Clear or confirm suspects and changes, or release what is quarantined.",
        permissions = Permission.RESPOND)
public record GiveVerdicts(
        String id,
        Items clear,
        Items confirm,
        Items release,
        @Sized(Limit.ITEMS) List<Revision> clearRevisions,
        @Sized(Limit.ITEMS) List<Revision> confirmRevisions,
        @Sized(Limit.ITEMS) List<String> clearChanges,
        @Sized(Limit.ITEMS) List<String> confirmChanges)
        implements Command<Incident> {
    public GiveVerdicts {
        clear = requireNonNullElse(clear, Items.NONE);
        confirm = requireNonNullElse(confirm, Items.NONE);
        release = requireNonNullElse(release, Items.NONE);
        clearRevisions = Lists.orEmpty(clearRevisions);
        confirmRevisions = Lists.orEmpty(confirmRevisions);
        clearChanges = Lists.orEmpty(clearChanges);
        confirmChanges = Lists.orEmpty(confirmChanges);
    }

    public GiveVerdicts(String id, Items clear, Items confirm, Items release) {
        this(id, clear, confirm, release, List.of(), List.of(), List.of(), List.of());
    }

    /** No verdict yet, for {@link #withRevisions} and {@link #withChanges} to add to. */
    public static GiveVerdicts in(String incident) {
        return new GiveVerdicts(incident, Items.NONE, Items.NONE, Items.NONE);
    }

    public GiveVerdicts withRevisions(List<Revision> toClear, List<Revision> toConfirm) {
        return new GiveVerdicts(id, clear, confirm, release, toClear, toConfirm, clearChanges, confirmChanges);
    }

    public GiveVerdicts withChanges(List<String> toClear, List<String> toConfirm) {
        return new GiveVerdicts(id, clear, confirm, release, clearRevisions, confirmRevisions, toClear, toConfirm);
    }

    /** How many verdicts it gives. */
    public int size() {
        return clear.size()
                + confirm.size()
                + release.size()
                + clearRevisions.size()
                + confirmRevisions.size()
                + clearChanges.size()
                + confirmChanges.size();
    }
}
