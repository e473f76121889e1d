package io.memoryledger.core.job;

import io.memoryledger.api.Call;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Memory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first step of a rebuild, sent by the server under the responder's key. No client can send it. */
public record PlanRebuild(String id) implements Call<PlanRebuild.RebuildPlan> {
    /**
     * What to show to the model.
     *
     * @param done the memory that an earlier rebuild made; there is then nothing to show
     * @param parents pins the items whose texts these are
     */
    public record RebuildPlan(@Nullable Memory done, String model, Kind kind, ItemRefs parents, List<String> texts) {}
}
