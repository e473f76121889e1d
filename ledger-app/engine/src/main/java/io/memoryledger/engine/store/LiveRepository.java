package io.memoryledger.engine.store;

import io.memoryledger.core.TenantAggregate;
import io.memoryledger.core.state.TenantState;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.axonframework.eventhandling.EventBus;
import org.axonframework.eventsourcing.EventSourcedAggregate;
import org.axonframework.eventsourcing.NoSnapshotTriggerDefinition;
import org.axonframework.modelling.command.AbstractRepository;
import org.jspecify.annotations.Nullable;

/** Gives Axon the aggregate over the state that is already in memory, locked and caught up, instead of replaying. */
final class LiveRepository extends AbstractRepository<TenantAggregate, EventSourcedAggregate<TenantAggregate>> {
    private final EventBus eventStore;
    private final Supplier<TenantState> live;

    LiveRepository(EventBus eventStore, Supplier<TenantState> live) {
        super(new AbstractRepository.Builder<TenantAggregate>(TenantAggregate.class) {});
        this.eventStore = eventStore;
        this.live = live;
    }

    @Override
    protected EventSourcedAggregate<TenantAggregate> doLoad(String tenant, @Nullable Long expectedVersion) {
        TenantState state = live.get();
        return EventSourcedAggregate.reconstruct(
                new TenantAggregate(state),
                aggregateModel(),
                state.size() - 1,
                false,
                eventStore,
                NoSnapshotTriggerDefinition.TRIGGER);
    }

    @Override
    protected EventSourcedAggregate<TenantAggregate> doLoadOrCreate(String tenant, Callable<TenantAggregate> factory) {
        return doLoad(tenant, null);
    }

    @Override
    protected EventSourcedAggregate<TenantAggregate> doCreateNew(Callable<TenantAggregate> factory) {
        throw new UnsupportedOperationException("a new tenant starts from the empty state");
    }

    @Override
    protected void doSave(EventSourcedAggregate<TenantAggregate> aggregate) {
        // Its events are published to the event store as they are applied.
    }

    @Override
    protected void doDelete(EventSourcedAggregate<TenantAggregate> aggregate) {
        throw new UnsupportedOperationException("a tenant is never deleted");
    }
}
