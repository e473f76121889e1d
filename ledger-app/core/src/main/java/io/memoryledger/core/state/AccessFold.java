package io.memoryledger.core.state;

import io.memoryledger.api.event.AccessEvent;
import io.memoryledger.api.event.AccessEvent.KeyCreated;
import io.memoryledger.api.event.AccessEvent.KeyRevoked;
import io.memoryledger.api.event.AccessEvent.PolicySet;
import io.memoryledger.api.event.AccessEvent.Resumed;
import io.memoryledger.api.event.AccessEvent.Suspended;
import io.memoryledger.api.event.AccessEvent.TenantCreated;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Suspendable;
import java.util.LinkedHashMap;
import java.util.Map;

/** Folds keys, policy and suspensions. */
final class AccessFold {
    private AccessFold() {}

    static void apply(TenantState state, RecordedEvent recorded, AccessEvent event) {
        SmallState registers = state.registers;
        if (event instanceof TenantCreated created) {
            registers.tenant = recorded.tenant();
            registers.log = created.log();
        } else if (event instanceof KeyCreated key) {
            registers.keys.put(
                    key.key(), new Key(key.key(), key.permissions(), key.subject(), recorded.sequence(), false));
        } else if (event instanceof KeyRevoked revoked) {
            Key key = state.key(revoked.key()).orElseThrow();
            registers.keys.put(key.id(), new Key(key.id(), key.permissions(), key.subject(), key.sequence(), true));
        } else if (event instanceof PolicySet set) {
            registers.policy = set.policy();
        } else if (event instanceof Suspended suspended) {
            names(registers, suspended.target()).put(suspended.name(), recorded.sequence());
        } else if (event instanceof Resumed resumed) {
            names(registers, resumed.target()).remove(resumed.name());
        }
    }

    private static Map<String, Long> names(SmallState registers, Suspendable target) {
        return registers.suspensions.computeIfAbsent(target, absent -> new LinkedHashMap<>());
    }
}
