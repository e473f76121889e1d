package io.memoryledger.core.decision;

import java.util.List;

/** An index. It only proposes: the aggregate checks every candidate again. */
public interface SearchIndex {
    /** The ids of memories, best first. */
    List<String> propose(SearchRequest request);
}
