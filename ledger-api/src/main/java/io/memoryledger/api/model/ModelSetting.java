package io.memoryledger.api.model;

import org.jspecify.annotations.Nullable;

/**
 * The tenant's chat model. Its key is never shown.
 *
 * @param name none while no model is set
 * @param hasKey whether the tenant has a key of its own; otherwise the operator's is used
 */
public record ModelSetting(@Nullable String name, boolean hasKey) {
    public static final ModelSetting NONE = new ModelSetting(null, false);
}
