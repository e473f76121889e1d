package io.memoryledger.projections;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.query.GetPolicy;
import io.memoryledger.api.query.Query;

/** Which projection answers which query. The caller has checked the key, the permission and the shape. */
public final class Queries {
    private Queries() {}

    /** {@code key} is the id of the key that asks. */
    public static <R> Answer<R> answer(TenantData tenant, String key, Query<R> query) {
        if (query instanceof GetPolicy) {
            @SuppressWarnings("unchecked")
            R policy = (R) tenant.read(view -> view.state().policy());
            return Answer.withoutText(policy);
        }
        throw RefusalCode.INVALID_REQUEST.because(
                query.getClass().getSimpleName() + " is not answered by a projection");
    }
}
