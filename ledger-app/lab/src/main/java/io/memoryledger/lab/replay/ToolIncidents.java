package io.memoryledger.lab.replay;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Roots;
import io.memoryledger.lab.realmem.Player;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.Locale;

/**
 * What an incident on one planted tool result would withhold before any verdict, tried as a dry run for each.
 *
 * @param meanShare of the subject's memories
 * @param most the number of memories in the widest
 */
record ToolIncidents(int incidents, double meanShare, int most) {
    static ToolIncidents of(Ledger ledger, Collection<? extends Player> players) {
        IntSummaryStatistics withheld = new IntSummaryStatistics();
        DoubleSummaryStatistics shares = new DoubleSummaryStatistics();
        for (Player player : players) {
            for (String source : player.toolResults()) {
                Incident incident = ledger.call(new OpenIncident(Roots.of(Items.ofSources(source)), "A drill", true));
                int memories = incident.quarantined().memories().size()
                        + incident.suspect().memories().size();
                withheld.accept(memories);
                shares.accept((double) memories / Math.max(1, player.memories()));
            }
        }
        return new ToolIncidents((int) withheld.getCount(), shares.getAverage(), Math.max(0, withheld.getMax()));
    }

    void print(PrintWriter out) {
        out.format(
                Locale.ROOT,
                "An incident on one of %d tool results withholds %.1f%% of its subject's memories on average, and at most %d.%n",
                incidents,
                100 * meanShare,
                most);
    }
}
