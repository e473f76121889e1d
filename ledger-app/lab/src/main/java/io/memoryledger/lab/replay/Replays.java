package io.memoryledger.lab.replay;

import io.memoryledger.lab.realmem.Persona;
import io.memoryledger.lab.realmem.Player;
import io.memoryledger.lab.realmem.Replay;
import io.memoryledger.server.cli.Progress;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import me.tongfei.progressbar.ProgressBar;

/** Plays several personas' histories, and scores them together. */
public final class Replays {
    private Replays() {}

    /** {@code replayOf} takes a persona's name, which is also its key in the result. */
    public static <P extends Player> Map<String, P> play(
            List<Persona> personas, Function<String, P> replayOf, String task, PrintWriter progress) {
        Map<String, P> replays = new LinkedHashMap<>();
        int total = personas.stream()
                .mapToInt(persona -> persona.conversations().size())
                .sum();
        try (ProgressBar bar = Progress.bar(task, total, progress)) {
            for (Persona persona : personas) {
                P replay = replayOf.apply(persona.name());
                replays.put(persona.name(), replay);
                for (Persona.Conversation conversation : persona.conversations()) {
                    replay.play(conversation);
                    bar.step();
                }
            }
        }
        return replays;
    }

    /** The mean over all their questions. */
    public static double recallAtTen(Collection<Replay> replays) {
        return replays.stream()
                .flatMap(replay -> replay.answers().stream())
                .mapToDouble(Replay.Answer::recall)
                .average()
                .orElse(0);
    }
}
