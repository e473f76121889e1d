package io.memoryledger.projections.recall;

import io.memoryledger.api.Json;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Trust;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Contents;
import io.memoryledger.core.content.MemoryDate;
import io.memoryledger.core.content.MemoryLabels;
import io.memoryledger.core.state.Source;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.TenantReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.lucene.util.IOConsumer;

/** Reads memories for the index, as they are now. Text is fetched outside the read lock, so writes do not wait for it. */
record MemoryReader(TenantReader reader) {
    private static final int TEXTS_PER_READ = 250;

    private record Described(Contents contents, List<IndexedMemory> withoutText) {}

    /**
     * Hands them over a few at a time, leaving out the erased.
     *
     * @param noText told the id of one whose text is gone, though the state did not have it as erased
     */
    void read(Collection<String> ids, IOConsumer<List<IndexedMemory>> some, Consumer<String> noText)
            throws IOException {
        Described described = reader.read(view -> new Described(
                view.contents(),
                ids.stream()
                        .map(id -> view.state().memory(id).orElseThrow())
                        .filter(memory -> !memory.erased())
                        .map(MemoryReader::describe)
                        .toList()));
        List<IndexedMemory> all = described.withoutText();
        for (int from = 0; from < all.size(); from += TEXTS_PER_READ) {
            List<IndexedMemory> next = all.subList(from, Math.min(all.size(), from + TEXTS_PER_READ));
            Map<Long, String> texts = described
                    .contents()
                    .readAll(next.stream().map(IndexedMemory::sequence).toList());
            List<IndexedMemory> whole = new ArrayList<>();
            for (IndexedMemory memory : next) {
                String json = texts.get(memory.sequence());
                if (json == null) {
                    noText.accept(memory.id());
                } else {
                    whole.add(with(memory, Json.STRICT.readValue(json, Content.OfMemory.class)));
                }
            }
            some.accept(whole);
        }
    }

    /** Only the state can tell a text that was erased meanwhile from one that is lost, which this read refuses. */
    void requireErased(String id) {
        reader.read(view -> view.contents().of(view.state().memory(id).orElseThrow()));
    }

    private static IndexedMemory with(IndexedMemory memory, Content.OfMemory content) {
        return new IndexedMemory(
                memory.ordinal(),
                memory.sequence(),
                memory.id(),
                memory.subject(),
                memory.workspace(),
                memory.session(),
                content.passage() == null ? null : memory.message(),
                memory.kind(),
                MemoryLabels.of(content.tags(), content.metadata()),
                MemoryDate.of(memory.date(), content.claimedAt()),
                memory.vouched(),
                content.text());
    }

    private static IndexedMemory describe(StoredMemory memory) {
        return new IndexedMemory(
                memory.ordinal(),
                memory.sequence(),
                memory.id(),
                memory.subject(),
                memory.scope() == Scope.WORKSPACE,
                memory.session().id(),
                memory.origins().stream().findFirst().map(Source::id).orElse(null),
                memory.kind().name(),
                List.of(),
                memory.at(),
                memory.trust() != Trust.UNVERIFIED,
                "");
    }
}
