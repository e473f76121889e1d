package io.memoryledger.server.node;

import io.memoryledger.core.decision.Search;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.server.store.Append;
import io.memoryledger.server.store.StoredEvent;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;

/**
 * A part of the server that follows a node's tenants, such as the recall index or the witness.
 *
 * <p>Every node makes its own instance of each class listed in
 * {@code META-INF/services/io.memoryledger.server.node.NodeExtension}, and calls them in that order. Calls for different
 * tenants come at once.
 */
public interface NodeExtension extends AutoCloseable {
    /** The database is ready, and no tenant is loaded yet. */
    default void open(LedgerNode node) {}

    /** Every extension is open, and the node will serve. It is not called on a node opened for maintenance. */
    default void started() {}

    /** The tenant's index, if this extension keeps one. It is used with no lock held, after catching up. */
    default Optional<Search> search(Tenant tenant) {
        return Optional.empty();
    }

    /**
     * The tenant's state has come into memory, and nothing is served from it yet. Only this thread can read it. A
     * tenant that is about to be created comes here too, with no events.
     *
     * @throws LedgerException to refuse to serve the tenant
     */
    default void loaded(Tenant tenant, TenantState state) {}

    /** Runs just before a commit that appends events, with the tenant locked on every node. Throwing rolls it back. */
    default void inTransaction(Tenant tenant, Append append) {}

    /**
     * Runs after each batch is durable and before its callers are answered, also when it appended nothing, as for a
     * retry. The tenant can be read. Throwing answers them all {@code unavailable}; the events stay.
     *
     * @param size how many events the tenant had after the batch
     */
    default void beforeAcknowledging(Tenant tenant, List<StoredEvent> appended, long size) {}

    /** The tenant has grown to at least this size, by a commit here or by catching up. It must return quickly. */
    default void advanced(Tenant tenant, long size) {}

    /** An idle tenant has left memory. Reading it would load it again. */
    default void evicted(Tenant tenant) {}

    /** The first step of a rebuild, before any tenant is loaded. */
    default void dropProjections() {}

    /** Projects the whole tenant again before it returns. {@code progress} takes how many events are done. */
    default void rebuild(Tenant tenant, LongConsumer progress) {}

    /** Removes erased text from this extension's files and tables. The database is compacted afterwards. */
    default void compact() {}

    /** No more commands come. Tenants and the database can still be read. Also called if {@link #open} failed. */
    @Override
    default void close() {}
}
