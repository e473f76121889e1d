package io.memoryledger.core.watch;

import io.memoryledger.api.Call;
import io.memoryledger.api.model.Incident;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.incident.OutsideSuspects;
import io.memoryledger.core.view.Lookup;

/**
 * Triages the unlinked writes of one command, which came after the incident's look: a host keeps the poison in its
 * context whatever the ledger has quarantined since. The server sends it after that command's commit and before its
 * reply. No client can send it.
 *
 * @param first the ordinal of the first item that the command stored
 * @param last that of the last
 */
public record TriageLateWrites(String incident, int first, int last) implements Call<Incident> {
    boolean includes(int ordinal) {
        return first <= ordinal && ordinal <= last;
    }

    public static Acceptance<Incident> run(CommandContext context, TriageLateWrites command) {
        OutsideSuspects suspects =
                new OutsideSuspects(context.state(), Lookup.incident(context.state(), command.incident()));
        suspects.addUnlinkedWrites(command::includes, context.searchResults().triage());
        return Arrivals.hold(context, suspects);
    }
}
