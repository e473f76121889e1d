package io.memoryledger.projections.memories;

import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.query.GetMemory;
import io.memoryledger.api.query.ListMemories;
import io.memoryledger.api.query.ListMemories.MemoryPage;
import io.memoryledger.api.query.ListRecallable;
import io.memoryledger.api.query.ListRecallable.Recallable;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.core.view.TenantReader;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.past.PastState;
import io.memoryledger.projections.reading.ItemTexts;
import io.memoryledger.projections.reading.MemoryWithoutText;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.reading.RowScanner;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows and lists memories. */
public final class MemoryLists {
    private MemoryLists() {}

    public static Answer<Memory> one(TenantData tenant, GetMemory query) {
        MemoryWithoutText memory = PastState.asOf(tenant, query.asOf())
                .read(view -> MemoryWithoutText.of(Lookup.memory(view.state(), query.id()), view.now()));
        ItemTexts texts = MemoryWithoutText.texts(tenant, List.of(memory));
        return texts.shownIn(tenant, memory.with(texts));
    }

    public static Answer<MemoryPage> list(TenantData tenant, ListMemories query) {
        int after = Page.position(query.cursor(), 0);
        TenantReader reader = PastState.asOf(tenant, query.asOf());
        IntStream rows = reader.read(view -> indexed(view.state(), query.subject(), query.status())
                .map(indexed -> IntStream.of(
                        indexed.filter(row -> row > after).sorted().distinct().toArray()))
                .orElseGet(() -> IntStream.rangeClosed(after + 1, view.state().memoryCount())));
        Stream<MemoryWithoutText> found = RowScanner.of(reader, rows, (view, row) -> {
            StoredMemory memory = new StoredMemory(view.state(), row);
            return hasStatus(memory, query.status(), view.now()) ? MemoryWithoutText.of(memory, view.now()) : null;
        });
        return answer(tenant, Page.of(found, query.limit(), MemoryWithoutText::row));
    }

    public static Answer<Recallable> recallable(TenantData tenant, ListRecallable query) {
        int after = Page.position(query.cursor(), 0);
        TenantReader reader = PastState.asOf(tenant, query.asOf());
        if (reader.read(view -> view.state().suspended(Suspendable.RECALL).containsKey(query.subject()))) {
            return Answer.withoutText(new Recallable(List.of(), true, null));
        }
        IntStream rows = IntStream.rangeClosed(
                after + 1, reader.read(view -> view.state().memoryCount()));
        Stream<MemoryWithoutText> found = RowScanner.of(reader, rows, (view, row) -> {
            StoredMemory memory = new StoredMemory(view.state(), row);
            return memory.recallableBy(query.subject(), view.now()) ? MemoryWithoutText.of(memory, view.now()) : null;
        });
        Page<MemoryWithoutText> page = Page.of(found, query.limit(), MemoryWithoutText::row);
        ItemTexts texts = MemoryWithoutText.texts(tenant, page.entries());
        return texts.shownIn(tenant, new Recallable(MemoryWithoutText.with(texts, page.entries()), false, page.next()));
    }

    static Answer<MemoryPage> answer(TenantData tenant, Page<MemoryWithoutText> page) {
        ItemTexts texts = MemoryWithoutText.texts(tenant, page.entries());
        return texts.shownIn(tenant, new MemoryPage(MemoryWithoutText.with(texts, page.entries()), page.next()));
    }

    static boolean hasStatus(StoredMemory memory, @Nullable Status status, Instant now) {
        return status == null || memory.status(now) == status;
    }

    /** The rows that may match, if the state has an index for them. */
    static Optional<IntStream> indexed(TenantState state, @Nullable String subject, @Nullable Status status) {
        if (subject != null) {
            return Optional.of(state.memoriesOf(subject).stream().mapToInt(StoredMemory::row));
        }
        if (status != Status.QUARANTINED && status != Status.SUSPECT) {
            return Optional.empty();
        }
        return Optional.of(state.incidents().stream()
                .flatMapToInt(incident ->
                        (status == Status.SUSPECT ? incident.suspect() : incident.quarantined()).intStream())
                .mapToObj(state::item)
                .filter(StoredMemory.class::isInstance)
                .mapToInt(item -> ((StoredMemory) item).row()));
    }
}
