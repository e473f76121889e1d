package io.memoryledger.server.cli;

import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.witness.TestInstallation;
import io.memoryledger.server.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What a command did in this process. */
public record Ran(int status, String out, String err) {
    public static Ran run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Ran(status, out.toString(), err.toString());
    }

    /** Runs a command with this ledger's storage flags. */
    public static Ran on(TestInstallation installation, Object... words) {
        NodeSettings settings = installation.settings();
        List<Object> arguments = new ArrayList<>(List.of(words));
        arguments.addAll(List.of("--data", settings.data(), "--keys", settings.keys()));
        arguments.addAll(List.of("--witness", settings.witness(), "--embeddings", "off"));
        if (!settings.database().exclusive()) {
            arguments.addAll(List.of("--database", settings.database().url()));
        }
        return run(arguments.toArray());
    }
}
