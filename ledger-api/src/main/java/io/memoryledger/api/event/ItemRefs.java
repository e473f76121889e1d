package io.memoryledger.api.event;

import java.util.List;

/** Memories, and exact revisions of sources. */
public record ItemRefs(List<String> memories, List<Revision> sources) {
    public int size() {
        return memories.size() + sources.size();
    }
}
