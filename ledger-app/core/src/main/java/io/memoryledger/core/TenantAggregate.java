package io.memoryledger.core;

import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.state.TenantState;
import java.util.ArrayList;
import java.util.List;
import org.axonframework.commandhandling.CommandHandler;
import org.axonframework.eventsourcing.EventSourcingHandler;
import org.axonframework.modelling.command.AggregateCreationPolicy;
import org.axonframework.modelling.command.AggregateIdentifier;
import org.axonframework.modelling.command.AggregateLifecycle;
import org.axonframework.modelling.command.CreationPolicy;

/** One aggregate for a whole tenant, so that a quarantine is atomic and no write can race past it. It only routes. */
public final class TenantAggregate {
    @AggregateIdentifier
    private String tenant;

    private final TenantState state;

    public TenantAggregate() {
        this(new TenantState());
    }

    /** Goes on from a state that was loaded or caught up elsewhere. */
    public TenantAggregate(TenantState state) {
        this.state = state;
        this.tenant = state.tenant();
    }

    /** Answers with one result for each submission. */
    @CommandHandler
    @CreationPolicy(AggregateCreationPolicy.CREATE_IF_MISSING)
    public List<Result<?>> handle(SubmitBatch command) {
        tenant = command.tenant();
        Decider decider = new Decider(tenant, state, command.environment());
        List<Result<?>> results = new ArrayList<>();
        for (Submission<?> submission : command.submissions()) {
            results.add(decider.decide(submission, AggregateLifecycle::apply));
        }
        return results;
    }

    @EventSourcingHandler
    public void on(RecordedEvent event) {
        tenant = event.tenant();
        state.evolve(event);
    }

    public TenantState state() {
        return state;
    }
}
