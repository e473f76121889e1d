package io.memoryledger.core.signs;

import io.memoryledger.api.LedgerException;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.DamagedContent;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.TenantReader;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;

/** Reads many items in short reads, and works on their text between those. */
final class ItemContents {
    private static final int ITEMS_PER_READ = 500;

    private ItemContents() {}

    /** In the order given. Erased and damaged items are left out, so that one bad row stops no look and no write. */
    static void forEach(TenantReader reader, IntList ordinals, ObjIntConsumer<Content> action) {
        for (int from = 0; from < ordinals.size(); from += ITEMS_PER_READ) {
            IntList some = ordinals.subList(from, Math.min(ordinals.size(), from + ITEMS_PER_READ));
            List<List<Integer>> lots = reader.read(view -> view.contents()
                    .inLots(some, ordinal -> view.state().item(ordinal).sequence()));
            for (List<Integer> lot : lots) {
                intact(reader, lot).forEach((item, content) -> action.accept(content, item));
            }
        }
    }

    static String textOf(Content content) {
        return content instanceof Content.OfSource source ? source.text() : ((Content.OfMemory) content).text();
    }

    static boolean isFact(Content content) {
        return content instanceof Content.OfMemory memory && memory.value() != null;
    }

    /** Empty if the answer needs a damaged text. */
    static <T> Optional<T> unlessDamaged(TenantReader reader, Function<LedgerView, Optional<T>> question) {
        try {
            return reader.read(question);
        } catch (LedgerException refusal) {
            if (refusal instanceof DamagedContent) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    private static Map<Integer, Content> intact(TenantReader reader, List<Integer> lot) {
        return unlessDamaged(reader, view -> Optional.of(contentsOf(view, lot))).orElseGet(() -> {
            Map<Integer, Content> rest = new LinkedHashMap<>();
            if (lot.size() > 1) {
                rest.putAll(intact(reader, lot.subList(0, lot.size() / 2)));
                rest.putAll(intact(reader, lot.subList(lot.size() / 2, lot.size())));
            }
            return rest;
        });
    }

    private static Map<Integer, Content> contentsOf(LedgerView view, List<Integer> ordinals) {
        Map<Integer, Content> contents = new LinkedHashMap<>();
        view.contents()
                .of(ordinals.stream().map(view.state()::item).toList())
                .forEach((item, content) -> contents.put(item.ordinal(), content));
        return contents;
    }
}
