package io.memoryledger.api.event;

import java.util.List;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * How one type of event is stored. The upcasters set the version, so no version can lack one.
 *
 * @param upcasters the first edits the data of version 1 into that of version 2, and so on
 */
record EventFormat(Class<? extends Event> type, List<Consumer<ObjectNode>> upcasters) {
    int version() {
        return upcasters.size() + 1;
    }

    /** The data in the current version. What is given is left as it is. */
    JsonNode upcast(JsonNode data, int storedVersion) {
        if (storedVersion >= version()) {
            return data;
        }
        ObjectNode copy = data.asObject().deepCopy();
        upcasters.subList(storedVersion - 1, upcasters.size()).forEach(upcaster -> upcaster.accept(copy));
        return copy;
    }
}
