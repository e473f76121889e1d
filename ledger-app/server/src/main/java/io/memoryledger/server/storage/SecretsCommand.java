package io.memoryledger.server.storage;

import io.memoryledger.engine.node.Secrets;
import io.memoryledger.server.cli.Terminal;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code ledger secrets}, for nodes whose keys folder is read-only. */
@CommandLine.Command
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class SecretsCommand implements Runnable {
    @Option(
            names = "--keys",
            required = true,
            paramLabel = "DIR",
            description = "The folder to make them in. Files that it has already are kept.")
    private Path keys;

    @Spec
    private CommandSpec spec;

    @Override
    public void run() {
        Secrets.createIn(keys);
        spec.commandLine()
                .getOut()
                .println(Terminal.line(keys + " holds server.secret, signing.key and operator.key."
                        + " Give every node a copy as --keys. It can be read-only."));
    }
}
