package io.memoryledger.projections;

import java.util.List;
import java.util.Map;

/** A tenant's vectors under the model in use. A vector is empty where the model can make nothing of the text. */
public interface Meanings {
    String model();

    /** Those that exist, by the sequence of the event that wrote each memory. */
    Map<Long, byte[]> stored(List<Long> memories);

    /** The same, with the missing ones computed as far as the model answers. */
    Map<Long, byte[]> computed(List<Long> memories);

    /** One for each text, or none at all if the model cannot answer now. */
    List<byte[]> of(List<String> texts);
}
