package io.memoryledger.core.gate;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Json;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.DenialReason;
import io.memoryledger.api.model.Policy;
import io.memoryledger.core.access.Suspensions;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.policy.PolicySchemas;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.view.LedgerView;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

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
        if (unverified(rule, hasher, session, command, view.now()).findAny().isPresent()) {
            return DenialReason.ARGUMENT_UNVERIFIED;
        }
        return earlier.filter(Action::rejected).isPresent() ? DenialReason.REJECTED : null;
    }

    /** The values that a denial for its arguments is about. An argument that is missing has none. */
    static Optional<List<JsonNode>> refusedValues(
            CommandContext context, Session session, AskGate command, @Nullable DenialReason reason) {
        if (reason != DenialReason.ARGUMENTS_INVALID && reason != DenialReason.ARGUMENT_UNVERIFIED) {
            return Optional.empty();
        }
        Policy.Action rule = context.state().policy().ruleFor(command.name()).orElseThrow();
        Stream<String> names = reason == DenialReason.ARGUMENTS_INVALID
                ? PolicySchemas.refusedFields(
                        requireNonNull(rule.arguments()), Json.STRICT.valueToTree(command.arguments()))
                        .stream()
                : unverified(rule, context.hasher(), session, command, context.now());
        return Optional.of(
                names.flatMap(name -> Stream.ofNullable(command.arguments().get(name)))
                        .toList());
    }

    private static Stream<String> unverified(
            Policy.Action rule, Hasher hasher, Session session, AskGate command, Instant now) {
        return rule.verified().entrySet().stream()
                .filter(link -> Optional.ofNullable(command.arguments().get(link.getKey()))
                        .filter(value -> isVerified(session, link.getValue(), hasher.ofValue(value), now))
                        .isEmpty())
                .map(Map.Entry::getKey);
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
