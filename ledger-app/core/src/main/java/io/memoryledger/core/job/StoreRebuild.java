package io.memoryledger.core.job;

import io.memoryledger.api.Call;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Sized;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.model.Memory;
import java.util.List;

/** The last step of a rebuild, with what the model wrote from the plan's parents. No client can send it. */
public record StoreRebuild(
        String id,
        List<String> tags,
        String model,
        ItemRefs parents,
        @Sized(Limit.MEMORY_BYTES) String text) implements Call<Memory> {}
