package io.memoryledger.projections.access;

import io.memoryledger.api.model.Policy;
import io.memoryledger.api.query.GetCaller.Identity;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;

/** Shows keys, the policy and suspensions. */
public final class AccessViews {
    private AccessViews() {}

    public static Answer<Identity> caller(TenantData tenant, String keyId) {
        return Answer.withoutText(tenant.read(view -> {
            Key key = Lookup.key(view.state(), keyId);
            return new Identity(view.state().tenant(), key.id(), key.permissions(), key.subject());
        }));
    }

    public static Answer<Policy> policy(TenantData tenant) {
        return Answer.withoutText(tenant.read(view -> view.state().policy()));
    }
}
