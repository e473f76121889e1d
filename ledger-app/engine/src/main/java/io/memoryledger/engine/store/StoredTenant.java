package io.memoryledger.engine.store;

import io.memoryledger.projections.TenantData;

/** A tenant as its witness and its search index see it. */
public interface StoredTenant extends TenantData {
    /** Has the number that stands for the tenant in tables and file names. */
    TenantRow row();

    default String id() {
        return row().id();
    }

    /** Straight from the database, with no need of the state. It can be ahead of {@link #size}. */
    @Override
    EventTable events();

    /** How many committed events this node has folded. It does not wait for a commit in flight. */
    long size();

    /** Whether its state is in memory. */
    boolean loaded();

    /** Whether this node has seen its deletion. It then never loads again. */
    boolean deleted();

    default void refuseIfDeleted() {
        if (deleted()) {
            throw row().deletedRefusal();
        }
    }

    /** Takes in what other nodes have appended. Not for use inside a read. */
    void catchUp();

    /** Lets the state go, so that the next call loads it again. Not for use inside a read. */
    void evict();

    /** Lets a state go that only background work has used. */
    void evictUnlessCalled();
}
