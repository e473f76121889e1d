package io.memoryledger.projections.memories;

import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.query.GetMemory;
import io.memoryledger.api.query.ListMemories;
import io.memoryledger.api.query.ListMemories.MemoryPage;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.core.view.TenantReader;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.past.Past;
import io.memoryledger.projections.reading.BareMemory;
import io.memoryledger.projections.reading.ItemTexts;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.reading.Scan;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows and lists memories. */
public final class MemoryLists {
    private MemoryLists() {}

    public static Answer<Memory> one(TenantData tenant, GetMemory query) {
        BareMemory memory = Past.asOf(tenant, query.asOf())
                .read(view -> BareMemory.of(Lookup.memory(view.state(), query.id()), view.now()));
        ItemTexts texts = BareMemory.texts(tenant, List.of(memory));
        return texts.shownIn(tenant, memory.with(texts));
    }

    public static Answer<MemoryPage> list(TenantData tenant, ListMemories query) {
        int after = Page.position(query.cursor(), 0);
        TenantReader reader = Past.asOf(tenant, query.asOf());
        IntStream rows = reader.read(view -> rows(view.state(), query.subject(), query.status(), after));
        Stream<BareMemory> found = Scan.of(reader, rows, (view, row) -> {
            StoredMemory memory = new StoredMemory(view.state(), row);
            return hasStatus(memory, query.status(), view.now()) ? BareMemory.of(memory, view.now()) : null;
        });
        return answer(tenant, Page.of(found, query.limit(), BareMemory::row));
    }

    static Answer<MemoryPage> answer(TenantData tenant, Page<BareMemory> page) {
        ItemTexts texts = BareMemory.texts(tenant, page.entries());
        return texts.shownIn(tenant, new MemoryPage(BareMemory.with(texts, page.entries()), page.next()));
    }

    static boolean hasStatus(StoredMemory memory, @Nullable Status status, Instant now) {
        return status == null || memory.status(now) == status;
    }

    /** The rows that may match, rising, by the narrowest index there is. The stream no longer needs the state. */
    static IntStream rows(TenantState state, @Nullable String subject, @Nullable Status status, int after) {
        Stream<StoredMemory> indexed;
        if (subject != null) {
            indexed = state.memoriesOf(subject).stream();
        } else if (status == Status.QUARANTINED || status == Status.SUSPECT) {
            indexed = state.incidents().stream()
                    .flatMapToInt(incident ->
                            (status == Status.SUSPECT ? incident.suspect() : incident.quarantined()).intStream())
                    .mapToObj(state::item)
                    .filter(StoredMemory.class::isInstance)
                    .map(StoredMemory.class::cast);
        } else {
            return IntStream.rangeClosed(after + 1, state.memoryCount());
        }
        return IntStream.of(indexed.mapToInt(StoredMemory::row)
                .filter(row -> row > after)
                .sorted()
                .distinct()
                .toArray());
    }
}
