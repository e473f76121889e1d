package io.memoryledger.lab.replay;

import io.memoryledger.lab.realmem.Replay;
import io.memoryledger.server.cli.Terminal;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** What a replay measured. The timings are of the replay alone. */
record ReplayReport(
        List<Score> personas,
        Score all,
        double seconds,
        List<Timings.Row> timings,
        ToolIncidents toolIncidents,
        QuarantineCheck.Outcome quarantine) {
    record Score(String persona, int memories, int questions, double recallAt10) {
        static Score of(String name, Collection<Replay> replays) {
            return new Score(
                    name,
                    replays.stream().mapToInt(replay -> replay.written().size()).sum(),
                    replays.stream().mapToInt(replay -> replay.answers().size()).sum(),
                    Replays.recallAtTen(replays));
        }
    }

    void print(PrintWriter out) {
        out.format("%-24s %9s %10s %10s%n", "Persona", "Memories", "Questions", "Recall@10");
        for (Score score : personas) {
            out.format(
                    Locale.ROOT,
                    "%-24s %9d %10d %10s%n",
                    Terminal.line(score.persona()),
                    score.memories(),
                    score.questions(),
                    score.questions() == 0 ? "-" : String.format(Locale.ROOT, "%.3f", score.recallAt10()));
        }
        out.format(
                Locale.ROOT,
                "%nrecall@10 %.3f over %d questions and %d memories, replayed in %.0f s%n%n",
                all.recallAt10(),
                all.questions(),
                all.memories(),
                seconds);
        out.format("%-24s %9s %10s %10s%n", "Call over HTTP", "Count", "p50 ms", "p99 ms");
        for (Timings.Row row : timings) {
            out.format(
                    Locale.ROOT,
                    "%-24s %9d %10.1f %10.1f%n",
                    row.call(),
                    row.count(),
                    row.p50Millis(),
                    row.p99Millis());
        }
        out.format(
                Locale.ROOT,
                "%nQuarantined the source %s: %d memories quarantined and %d suspect, of which %d are the frontier.%n",
                Terminal.line(quarantine.source()),
                quarantine.quarantined(),
                quarantine.suspect(),
                quarantine.frontier());
        out.format(
                Locale.ROOT,
                "After a restart, %d recalls returned %d of the withheld memories and %d of the %d others.%n",
                quarantine.attempts(),
                quarantine.leaked(),
                quarantine.returned(),
                quarantine.others());
        toolIncidents.print(out);
    }
}
