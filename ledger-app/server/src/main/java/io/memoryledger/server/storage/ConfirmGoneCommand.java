package io.memoryledger.server.storage;

import io.memoryledger.engine.finality.ErasureWaits;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.DatabaseSettings;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code ledger confirm-gone}, which runs beside the nodes. */
@CommandLine.Command
public final class ConfirmGoneCommand implements Runnable {
    @Parameters(paramLabel = "NAME", description = "A node whose data folder is destroyed, or 'wal'.")
    private String name = "";

    @Mixin
    private StorageOptions storage = new StorageOptions();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public void run() {
        DatabaseSettings settings = storage.settings().database();
        if (settings.exclusive()) {
            throw new ParameterException(
                    spec.commandLine(), "Give --database. On the embedded database, there is nothing to confirm.");
        }
        try (Database database = Database.open(settings)) {
            new ErasureWaits(database).confirmGone(name);
        }
        spec.commandLine().getOut().println("Erasures no longer wait for " + name + ".");
    }
}
