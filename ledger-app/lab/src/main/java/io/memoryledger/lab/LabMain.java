package io.memoryledger.lab;

import io.memoryledger.lab.bench.BenchCommand;
import io.memoryledger.lab.replay.ReplayCommand;
import io.memoryledger.lab.trial.TrialCommand;
import io.memoryledger.server.Main;
import io.memoryledger.server.cli.Subcommand;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The {@code ledger} command with the lab's commands, which start servers from this same jar. */
public final class LabMain {
    private static final Map<String, Supplier<Object>> LAB = Map.of(
            "bench",
            () -> new BenchCommand(),
            "bench replay",
            () -> new ReplayCommand(),
            "trial",
            () -> new TrialCommand());

    public static final List<Subcommand> SUBCOMMANDS = Main.SUBCOMMANDS.stream()
            .map(listed -> new Subcommand(
                    listed.words(), listed.summary(), LAB.getOrDefault(listed.words(), listed.command())))
            .toList();

    private LabMain() {}

    public static void main(String[] args) {
        Main.runAndExit(SUBCOMMANDS, args);
    }
}
