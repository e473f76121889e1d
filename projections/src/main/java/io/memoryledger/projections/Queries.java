package io.memoryledger.projections;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.api.query.GetMemory;
import io.memoryledger.api.query.GetPolicy;
import io.memoryledger.api.query.ListEvents;
import io.memoryledger.api.query.ListMemories;
import io.memoryledger.api.query.Query;
import io.memoryledger.projections.access.AccessViews;
import io.memoryledger.projections.events.EventPages;
import io.memoryledger.projections.memories.MemoryLists;
import java.util.Map;
import java.util.function.BiFunction;

/** Which projection answers which query. The caller has checked the key, the permission and the shape. */
public final class Queries {
    private static final Map<Class<?>, BiFunction<TenantData, Query<?>, Answer<?>>> PROJECTIONS = Map.ofEntries(
            on(GetPolicy.class, (tenant, query) -> AccessViews.policy(tenant)),
            on(GetMemory.class, MemoryLists::one),
            on(ListMemories.class, MemoryLists::list),
            on(ListEvents.class, EventPages::list));

    private Queries() {}

    /** {@code key} is the id of the key that asks. */
    @SuppressWarnings("unchecked") // The signature of `on` ties each query's type to its reply's.
    public static <R> Answer<R> answer(TenantData tenant, String key, Query<R> query) {
        if (query instanceof GetCaller) {
            return (Answer<R>) AccessViews.caller(tenant, key);
        }
        BiFunction<TenantData, Query<?>, Answer<?>> projection = PROJECTIONS.get(query.getClass());
        if (projection == null) {
            throw RefusalCode.INVALID_REQUEST.because(
                    query.getClass().getSimpleName() + " is not answered by a projection");
        }
        return (Answer<R>) projection.apply(tenant, query);
    }

    private static <R, Q extends Query<R>> Map.Entry<Class<?>, BiFunction<TenantData, Query<?>, Answer<?>>> on(
            Class<Q> type, BiFunction<TenantData, Q, Answer<R>> projection) {
        return Map.entry(type, (tenant, query) -> projection.apply(tenant, type.cast(query)));
    }
}
