package io.memoryledger.core.gate;

import io.memoryledger.api.Json;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.DenialReason;
import io.memoryledger.api.model.Policy;
import io.memoryledger.core.access.Suspensions;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.policy.PolicySchemas;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.view.LedgerView;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The reasons for which the gate denies an action, in their order. */
final class Denials {
    private Denials() {}

    static @Nullable DenialReason of(
            LedgerView view, Hasher hasher, Session session, AskGate command, Optional<Action> earlier) {
        if (earlier.flatMap(Action::outcome).isPresent()) {
            return DenialReason.ALREADY_DONE;
        }
        if (session.compromised()) {
            return DenialReason.SESSION_COMPROMISED;
        }
        if (Suspensions.stopAction(view.state(), command.name())) {
            return DenialReason.SUSPENDED;
        }
        Policy.Action rule = view.state().policy().ruleFor(command.name()).orElse(null);
        if (rule == null) {
            return DenialReason.NOT_IN_POLICY;
        }
        if (rule.arguments() != null
                && !PolicySchemas.accepts(rule.arguments(), Json.STRICT.valueToTree(command.arguments()))) {
            return DenialReason.ARGUMENTS_INVALID;
        }
        if (!rule.verified().entrySet().stream()
                .allMatch(link -> Optional.ofNullable(command.arguments().get(link.getKey()))
                        .filter(value -> isVerified(session, link.getValue(), hasher.ofValue(value), view.now()))
                        .isPresent())) {
            return DenialReason.ARGUMENT_UNVERIFIED;
        }
        return earlier.filter(Action::rejected).isPresent() ? DenialReason.REJECTED : null;
    }

    /** Only the session's own records count: another vendor's genuine account must not do. */
    private static boolean isVerified(Session session, String factKey, Digest value, Instant now) {
        return session.records().stream()
                .flatMap(id -> session.state().source(id).stream())
                .flatMap(source -> source.facts().stream())
                .anyMatch(fact -> fact.hasValue(value)
                        && factKey.equals(fact.factKey())
                        && fact.recallableBy(session.subject(), now));
    }
}
