package io.memoryledger.projections.ids;

import io.memoryledger.api.query.FindIds;
import io.memoryledger.api.query.FindIds.FoundId;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.ReasonTexts;
import io.memoryledger.projections.reading.RowScanner;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Completes the ledger's own ids. A key's name is the operator's own word, so no read is recorded. */
public final class IdSearch {
    private static final int MOST_FOUND = 20;
    private static final Pattern START = Pattern.compile("(mem|ses|act|inc|key)-[0-9a-f]{6,20}");

    private IdSearch() {}

    public static Answer<FindIds.FoundIds> find(TenantData tenant, FindIds query) {
        String text = query.text();
        Matcher start = START.matcher(text);
        Stream<FoundId> found =
                switch (start.matches() ? start.group(1) : "") {
                    case "mem" ->
                        among(tenant, text, TenantState::memoryCount, (state, row) -> new StoredMemory(state, row)
                                .id());
                    case "ses" ->
                        among(tenant, text, TenantState::sessionCount, (state, row) -> new Session(state, row).id());
                    case "act" ->
                        among(tenant, text, state -> (int) state.actions().count(), (state, row) -> new Action(
                                        state, row)
                                .id());
                    case "inc" ->
                        tenant
                                .read(view -> view.state().incidents().stream()
                                        .map(IncidentState::id)
                                        .toList())
                                .stream()
                                .filter(id -> id.startsWith(text))
                                .map(id -> new FoundId(id, null));
                    case "key" -> keys(tenant, key -> key.id().startsWith(text));
                    default -> keys(tenant, key -> true).filter(key -> text.equals(key.name()));
                };
        return Answer.withoutText(new FindIds.FoundIds(found.limit(MOST_FOUND).toList()));
    }

    private static Stream<FoundId> among(
            TenantData tenant,
            String start,
            ToIntFunction<TenantState> count,
            BiFunction<TenantState, Integer, String> idOf) {
        IntStream rows = IntStream.rangeClosed(1, tenant.read(view -> count.applyAsInt(view.state())));
        return RowScanner.of(tenant, rows, (view, row) -> {
            String id = idOf.apply(view.state(), row);
            return id.startsWith(start) ? new FoundId(id, null) : null;
        });
    }

    private static Stream<FoundId> keys(TenantData tenant, Predicate<Key> wanted) {
        return tenant.read(view -> view.state().keys()).stream()
                .filter(wanted)
                .map(key -> new FoundId(key.id(), ReasonTexts.beside(tenant, key.sequence())));
    }
}
