package io.memoryledger.core.state;

import static io.memoryledger.core.state.EventCases.ignore;
import static io.memoryledger.core.state.EventCases.on;

import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.AuditEvent.ItemsErased;
import io.memoryledger.api.event.AuditEvent.LedgerRestored;
import io.memoryledger.api.event.AuditEvent.TextAudited;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Folds erasures, pseudonyms and restores. */
final class AuditFold {
    static final EventCases<TenantState, Void> CASES = new EventCases<>(
            AuditEvent.class,
            on(ItemsErased.class, AuditFold::erase),
            on(AuditEvent.SubjectReadmitted.class, (state, event) -> event.sources()
                    .forEach(id -> state.tables.sources.erased.set(state.tables.sources.ids.find(id), false))),
            on(AuditEvent.SubjectNamed.class, (state, event) -> state.subjects().name(event, state.size())),
            on(AuditEvent.SubjectLinked.class, (state, event) -> state.subjects()
                    .link(event)),
            on(LedgerRestored.class, AuditFold::restore),
            ignore(TextAudited.class));

    private AuditFold() {}

    private static void restore(TenantState state, LedgerRestored restored) {
        state.smallState.log = restored.log();
        state.smallState.lostText = new ArrayList<>(restored.lostText());
        state.watchMemo().forget();
    }

    private static void erase(TenantState state, ItemsErased erased) {
        Optional.ofNullable(erased.subject()).ifPresent(state.subjects()::erase);
        Set<Long> texts = new HashSet<>(erased.contents());
        if (state.incidents().stream()
                .flatMap(incident -> incident.retests.stream())
                .anyMatch(texts::contains)) {
            state.watchMemo().forget();
        }
        int sequence = Math.toIntExact(state.size());
        state.pastErasures().note(erased, sequence);
        Consumer<Item> erase = item -> {
            if (item.withheld()) {
                state.watchMemo().forget();
            }
            if (!item.destroyed()) {
                state.tables.items.erased.set(item.ordinal(), sequence);
            }
        };
        erased.items().memories().forEach(id -> erase.accept(state.memory(id).orElseThrow()));
        for (String id : erased.items().sources()) {
            state.tables.sources.erased.set(state.tables.sources.ids.intern(id), true);
            state.source(id).ifPresent(source -> source.revisionsFrom(1).forEach(erase));
        }
    }
}
