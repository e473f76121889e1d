package io.memoryledger.server.storage;

import io.memoryledger.api.Json;
import io.memoryledger.engine.node.Maintenance;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.server.cli.Progress;
import java.util.concurrent.Callable;
import me.tongfei.progressbar.ProgressBar;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code ledger rebuild}. */
@CommandLine.Command
public final class RebuildCommand implements Callable<Integer> {
    @Mixin
    private StorageOptions storage = new StorageOptions();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() {
        CommandLine line = spec.commandLine();
        NodeSettings settings = storage.settings();
        Maintenance.requireLedger(settings);
        Maintenance.Rebuilt rebuilt;
        try (ProgressBar bar = Progress.bar("Rebuilding", 0, line.getErr())) {
            rebuilt = Maintenance.rebuild(
                    settings, (events, ofEvents) -> bar.maxHint(ofEvents).stepTo(events));
        }
        rebuilt.failures().forEach((tenant, reason) -> line.getErr()
                .println("ledger: tenant " + Json.STRICT.writeValueAsString(tenant.id()) + ": " + reason));
        if (!rebuilt.failures().isEmpty()) {
            return 1;
        }
        line.getOut().println("Rebuilt. Tenants: " + rebuilt.tenants() + ". Events: " + rebuilt.events() + ".");
        return 0;
    }
}
