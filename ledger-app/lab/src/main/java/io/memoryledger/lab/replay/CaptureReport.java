package io.memoryledger.lab.replay;

import io.memoryledger.api.Json;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Role;
import io.memoryledger.lab.realmem.ConversationReplay;
import io.memoryledger.lab.realmem.ConversationReplay.Results;
import io.memoryledger.lab.realmem.Persona;
import io.memoryledger.lab.realmem.Player;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a replay through {@code add} and {@code search} measured, beside the user's turns kept whole. */
record CaptureReport(Hits captured, Hits wholeUserTurns, ToolIncidents toolIncidents) {
    /**
     * Over the questions whose right notes cite a user's turn.
     *
     * @param found the share with such a turn among the ten results
     * @param characters in the ten results, on average
     */
    record Hits(int memories, int questions, double found, double characters) {
        static Hits of(Collection<ConversationReplay> replays) {
            List<Results> all = replays.stream()
                    .flatMap(replay -> replay.results().stream())
                    .toList();
            return new Hits(
                    replays.stream().mapToInt(Player::memories).sum(),
                    all.size(),
                    all.stream()
                            .mapToInt(results -> results.found() ? 1 : 0)
                            .average()
                            .orElse(0),
                    all.stream().mapToInt(Results::characters).average().orElse(0));
        }
    }

    static CaptureReport measure(ReplayServer server, List<Persona> personas, List<Role> roles, PrintWriter progress) {
        server.call(new SetPolicy(Json.STRICT.convertValue(Map.of("capture", Map.of("roles", roles)), Policy.class)));
        Collection<ConversationReplay> captured = Replays.play(
                        personas,
                        name -> new ConversationReplay(server, name, false, server::awaitBacklog),
                        "Captured",
                        progress)
                .values();
        Collection<ConversationReplay> whole = Replays.play(
                        personas,
                        name -> new ConversationReplay(server, name + "/whole", true, server::awaitBacklog),
                        "Whole turns",
                        progress)
                .values();
        return new CaptureReport(Hits.of(captured), Hits.of(whole), ToolIncidents.of(server, captured));
    }

    void print(PrintWriter out) {
        out.format(
                "%-24s %9s %10s %17s %11s%n",
                "Memories are", "Memories", "Questions", "Cited turn found", "Characters");
        print(out, "Captured quotes", captured);
        print(out, "Whole user turns", wholeUserTurns);
        out.println();
        toolIncidents.print(out);
    }

    private static void print(PrintWriter out, String name, Hits hits) {
        out.format(
                Locale.ROOT,
                "%-24s %9d %10d %17.3f %11.0f%n",
                name,
                hits.memories(),
                hits.questions(),
                hits.found(),
                hits.characters());
    }
}
