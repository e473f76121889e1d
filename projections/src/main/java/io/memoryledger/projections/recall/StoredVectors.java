package io.memoryledger.projections.recall;

import java.util.Collection;
import java.util.Map;

/** One tenant's vectors under the model in use, by the sequence of the event that wrote each memory. */
public interface StoredVectors {
    /** For an index of words alone. */
    StoredVectors NONE = new StoredVectors() {
        @Override
        public Map<Long, Embedding> find(Collection<Long> sequences) {
            return Map.of();
        }

        @Override
        public void delete(Collection<Long> sequences) {}
    };

    /** Those that exist. */
    Map<Long, Embedding> find(Collection<Long> sequences);

    /** Under every model. */
    void delete(Collection<Long> sequences);
}
