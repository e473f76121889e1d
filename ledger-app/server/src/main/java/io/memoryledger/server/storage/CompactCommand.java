package io.memoryledger.server.storage;

import io.memoryledger.engine.node.Maintenance;
import io.memoryledger.engine.node.NodeSettings;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code ledger compact}. */
@CommandLine.Command
public final class CompactCommand implements Runnable {
    @Mixin
    private StorageOptions storage = new StorageOptions();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public void run() {
        NodeSettings settings = storage.settings();
        Maintenance.compact(settings);
        spec.commandLine().getOut().println("Compacted the database, and the index in " + settings.data() + ".");
    }
}
