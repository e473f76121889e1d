package io.memoryledger.core.state;

import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.AuditEvent.ItemsErased;
import io.memoryledger.api.event.AuditEvent.LedgerRestored;
import java.util.function.Consumer;

/** Folds erasures and restores. */
final class AuditFold {
    private AuditFold() {}

    static void apply(TenantState state, AuditEvent event) {
        if (event instanceof ItemsErased erased) {
            Consumer<Item> erase = item -> state.tables.items.erased.set(item.ordinal(), true);
            erased.items()
                    .memories()
                    .forEach(id -> erase.accept(state.memory(id).orElseThrow()));
            for (String id : erased.items().sources()) {
                state.tables.sources.erased.set(state.tables.sources.ids.intern(id), true);
                state.source(id).ifPresent(source -> source.revisionsFrom(1).forEach(erase));
            }
        } else if (event instanceof LedgerRestored restored) {
            state.registers.log = restored.log();
        }
    }
}
