package io.memoryledger.core.state;

import io.memoryledger.api.model.ModelSetting;
import org.jspecify.annotations.Nullable;

/**
 * The tenant's choice of a chat model.
 *
 * @param key the sequence of the event beside which the tenant's own key is stored
 */
public record StoredModel(String name, @Nullable Long key) {
    public ModelSetting setting() {
        return new ModelSetting(name, key != null);
    }
}
