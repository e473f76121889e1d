package io.memoryledger.projections.reading;

import io.memoryledger.api.Json;
import io.memoryledger.api.model.Items;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The content of some items, fetched outside the read lock. Erased items have none, even in a view of the past. */
public final class ItemTexts {
    private static final int PER_LOOK = 500;

    private record Stored(int ordinal, long sequence, Class<? extends Content> type) {}

    private final Int2ObjectMap<Content> contents = new Int2ObjectOpenHashMap<>();

    private ItemTexts() {}

    public static ItemTexts of(TenantData tenant, IntStream ordinals) {
        return read(tenant, stored(tenant, ordinals.distinct().toArray()));
    }

    private static List<Stored> stored(TenantData tenant, int[] ordinals) {
        return tenant.read(view -> IntStream.of(ordinals)
                .mapToObj(view.state()::item)
                .filter(item -> !item.erased())
                .map(item -> new Stored(
                        item.ordinal(),
                        item.sequence(),
                        item instanceof StoredMemory ? Content.OfMemory.class : Content.OfSource.class))
                .toList());
    }

    private static ItemTexts read(TenantData tenant, List<Stored> kept) {
        Map<Long, String> json =
                tenant.contents().readAll(kept.stream().map(Stored::sequence).toList());
        ItemTexts texts = new ItemTexts();
        for (Stored item : kept) {
            String found = json.get(item.sequence());
            if (found != null) {
                texts.contents.put(item.ordinal(), Json.STRICT.readValue(found, item.type()));
            } else {
                // Either an erasure came in between, or content is lost, which this read refuses.
                tenant.read(view -> view.contents().of(List.of(view.state().item(item.ordinal()))));
            }
        }
        return texts;
    }

    /** Offers each item's content in turn, holding that of only a few at a time. */
    public static void forEach(TenantData tenant, IntStream ordinals, ObjIntConsumer<Content> visit) {
        int[] all = ordinals.toArray();
        for (int from = 0; from < all.length; from += PER_LOOK) {
            List<Stored> some = stored(tenant, Arrays.copyOfRange(all, from, Math.min(from + PER_LOOK, all.length)));
            for (List<Stored> lot : tenant.contents().inLots(some, Stored::sequence)) {
                ItemTexts texts = read(tenant, lot);
                lot.forEach(item ->
                        texts.content(item.ordinal()).ifPresent(content -> visit.accept(content, item.ordinal())));
            }
        }
    }

    /** Every string in the content, normalised, a line each. */
    public static String searchable(Content content) {
        return TextComparison.wordsOf(content).map(TextComparison::normalise).collect(Collectors.joining("\n"));
    }

    /** A source's, if it has any. */
    public @Nullable Map<String, JsonNode> fields(int ordinal) {
        return contents.get(ordinal) instanceof Content.OfSource source
                        && !source.fields().isEmpty()
                ? source.fields()
                : null;
    }

    public Optional<Content> content(int ordinal) {
        return Optional.ofNullable(contents.get(ordinal));
    }

    public @Nullable String text(int ordinal) {
        return content(ordinal).map(ItemTexts::textOf).orElse(null);
    }

    static String textOf(Content item) {
        return item instanceof Content.OfMemory memory ? memory.text() : ((Content.OfSource) item).text();
    }

    /** Of the items that have text here. */
    public IntSet ordinals() {
        return contents.keySet();
    }

    /** The items that have text here, for the record of the read. */
    public Items shown(TenantData tenant) {
        return tenant.read(view -> ItemLists.items(view.state(), contents.keySet()));
    }

    /** A reply that shows these texts. With none, there is nothing to record. */
    public <R> Answer<R> shownIn(TenantData tenant, R reply) {
        return Answer.showingIfAny(reply, shown(tenant));
    }
}
