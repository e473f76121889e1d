package io.memoryledger.engine.model;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.RebuildMemory;
import io.memoryledger.api.model.Memory;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.job.PlanRebuild;
import io.memoryledger.core.job.StoreRebuild;
import io.memoryledger.engine.store.StoredTenant;
import java.time.Duration;
import java.util.function.Function;

/** Takes a rebuild through its steps. It holds no lock while the model writes. */
public record Rebuilder(StoredTenant tenant, ModelEndpoint endpoint, Duration timeout) {
    /** {@code store} runs the last step, under the same key as {@code responder}. */
    public Result.Accepted<Memory> rebuild(
            RebuildMemory command, Ledger responder, Function<StoreRebuild, Result.Accepted<Memory>> store) {
        PlanRebuild.RebuildPlan plan = responder.call(new PlanRebuild(command.id()));
        if (plan.done() != null) {
            return new Result.Accepted<>(plan.done(), false);
        }
        String text;
        try {
            text = new ModelQuestions(new ChatClient(endpoint.forTenant(tenant), plan.model(), timeout, () -> false))
                    .summary(plan.kind(), plan.texts());
        } catch (ModelException failure) {
            RefusalCode code = failure.reason().passes() ? RefusalCode.UNAVAILABLE : RefusalCode.CONFLICT;
            throw code.because("the model failed, and nothing was stored: " + failure.getMessage());
        }
        return store.apply(new StoreRebuild(command.id(), command.tags(), plan.model(), plan.parents(), text));
    }
}
