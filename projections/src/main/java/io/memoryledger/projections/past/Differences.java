package io.memoryledger.projections.past;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Trust;
import io.memoryledger.api.query.ListChanges;
import io.memoryledger.api.query.ListChanges.ChangePage;
import io.memoryledger.api.query.ListChanges.Difference;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.Page;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares two moments within one replay. */
public final class Differences {
    private record Standing(Status status, Trust trust, Scope scope) {
        static Standing of(StoredMemory memory, Instant time) {
            return new Standing(memory.status(time), memory.trust(), memory.scope());
        }
    }

    private Differences() {}

    public static Answer<ChangePage> between(TenantData tenant, ListChanges query) {
        int after = Page.position(query.cursor(), 0);
        PointInHistory from = PointInHistory.parse(tenant, "from", query.from());
        PointInHistory to =
                query.to() == null ? PointInHistory.now(tenant) : PointInHistory.parse(tenant, "to", query.to());
        if (to.size() < from.size() || (to.size() == from.size() && to.time().isBefore(from.time()))) {
            throw RefusalCode.INVALID_REQUEST.because("from is later than to");
        }
        return Answer.withoutText(PastState.replaying(() -> {
            TenantState state = PastState.replay(tenant, from.size());
            // There are few standings and many memories, so each standing is kept once.
            Map<Standing, Standing> distinct = new HashMap<>();
            List<Standing> before = state.memories()
                    .map(memory -> distinct.computeIfAbsent(Standing.of(memory, from.time()), Function.identity()))
                    .toList();
            tenant.events().between(from.size(), to.size()).forEachOrdered(state::evolve);
            Stream<StoredMemory> changed = (query.subject() == null
                            ? state.memories()
                            : state.memoriesOf(query.subject()).stream())
                    .filter(memory -> memory.row() > after)
                    .filter(memory -> !Standing.of(memory, to.time()).equals(standing(before, memory)));
            Page<Difference> page = Page.of(changed, query.limit(), StoredMemory::row)
                    .map(memory -> difference(memory, standing(before, memory), to.time()));
            return new ChangePage(page.entries(), page.next());
        }));
    }

    private static @Nullable Standing standing(List<Standing> standings, StoredMemory memory) {
        return memory.row() <= standings.size() ? standings.get(memory.row() - 1) : null;
    }

    private static Difference difference(StoredMemory memory, @Nullable Standing before, Instant time) {
        return new Difference(
                memory.id(),
                memory.subject(),
                before == null ? null : before.status(),
                memory.status(time),
                before == null ? null : before.trust(),
                memory.trust(),
                before == null ? null : before.scope(),
                memory.scope());
    }
}
