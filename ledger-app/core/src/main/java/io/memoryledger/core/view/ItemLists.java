package io.memoryledger.core.view;

import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Items;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.TenantState;
import it.unimi.dsi.fastutil.ints.IntCollection;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Turns ordinals into ids and back. Lists come out oldest first. */
public final class ItemLists {
    private ItemLists() {}

    /** A source is listed once, however many of its revisions are among them. */
    public static Items items(TenantState state, IntCollection ordinals) {
        ItemRefs refs = refs(state, ordinals);
        return new Items(
                refs.memories(),
                refs.sources().stream().map(Revision::source).distinct().toList());
    }

    public static ItemRefs refs(TenantState state, IntCollection ordinals) {
        List<String> memories = new ArrayList<>();
        List<Revision> sources = new ArrayList<>();
        ordinals.intStream().sorted().mapToObj(state::item).forEach(item -> {
            if (item instanceof SourceRevision revision) {
                sources.add(revision.ref());
            } else {
                memories.add(item.id());
            }
        });
        return new ItemRefs(memories, sources);
    }

    public static IntSet ordinals(Stream<? extends Item> items) {
        IntSet ordinals = new IntLinkedOpenHashSet();
        items.forEach(item -> ordinals.add(item.ordinal()));
        return ordinals;
    }
}
