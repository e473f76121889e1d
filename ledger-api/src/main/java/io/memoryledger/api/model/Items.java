package io.memoryledger.api.model;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Sized;
import java.util.List;

/** Memories and sources, by id. */
public record Items(
        @Sized(Limit.ITEMS) List<String> memories,
        @Sized(Limit.ITEMS) List<String> sources) {
    public static final Items NONE = new Items(List.of(), List.of());

    public Items {
        memories = Lists.orEmpty(memories);
        sources = Lists.orEmpty(sources);
    }

    public static Items ofMemories(String... ids) {
        return new Items(List.of(ids), List.of());
    }

    public static Items ofSources(String... ids) {
        return new Items(List.of(), List.of(ids));
    }

    public int size() {
        return memories.size() + sources.size();
    }
}
