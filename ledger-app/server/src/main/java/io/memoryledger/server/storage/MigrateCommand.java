package io.memoryledger.server.storage;

import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.DatabaseSettings;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code ledger migrate}, so that no running server needs the right to change the schema. */
@CommandLine.Command
public final class MigrateCommand implements Runnable {
    @Mixin
    private StorageOptions storage = new StorageOptions();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public void run() {
        DatabaseSettings database = storage.settings().database();
        if (database.exclusive()) {
            throw new ParameterException(
                    spec.commandLine(), "Give --database. The embedded database is migrated when the server starts.");
        }
        spec.commandLine()
                .getOut()
                .println("The schema is up to date. Migrations applied: " + Database.migrate(database) + ".");
    }
}
