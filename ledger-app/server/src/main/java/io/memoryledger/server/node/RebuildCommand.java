package io.memoryledger.server.node;

import io.memoryledger.api.Json;
import java.util.concurrent.Callable;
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
        Maintenance.Rebuilt rebuilt = Maintenance.rebuild(storage.settings(), line.getErr());
        rebuilt.failures().forEach((tenant, reason) -> line.getErr()
                .println("ledger: tenant " + Json.STRICT.writeValueAsString(tenant.id()) + ": " + reason));
        if (!rebuilt.failures().isEmpty()) {
            return 1;
        }
        line.getOut().println("Rebuilt. Tenants: " + rebuilt.tenants() + ". Events: " + rebuilt.events() + ".");
        return 0;
    }
}
