package io.memoryledger.core.policy;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.InitPolicy;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.event.AccessEvent.PolicySet;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Role;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import java.util.stream.Stream;

/** Replacing the policy. */
public final class Policies {
    private Policies() {}

    public static Acceptance<Policy> set(CommandContext context, SetPolicy command) {
        Policy policy = command.policy();
        if (policy.equals(context.state().policy())) {
            return Acceptance.of(policy);
        }
        if (policy.capture().roles().contains(Role.SYSTEM)) {
            throw RefusalCode.INVALID_REQUEST.because("capture.roles: only user, assistant and tool can be captured");
        }
        if (policy.capture().roles().isEmpty()) {
            throw RefusalCode.INVALID_REQUEST.because(
                    "capture.roles is empty, so no message could be captured; leave it out for the default");
        }
        if (policy.kinds().isEmpty()) {
            throw RefusalCode.INVALID_REQUEST.because("kinds is empty, so nothing could be written; leave it out to"
                    + " allow every kind, or suspend the tenant to stop its writes");
        }
        policy.facts().forEach((key, schema) -> PolicySchemas.check(schema, "facts." + key));
        policy.actions().forEach((name, action) -> {
            Approvals.check(action, "actions." + name);
            if (action.arguments() != null) {
                PolicySchemas.check(action.arguments(), "actions." + name + ".arguments");
            }
        });
        context.append(new PolicySet(policy));
        return Acceptance.of(policy);
    }

    /** Only a new tenant's policy or another preset is replaced unasked. */
    public static Acceptance<Policy> init(CommandContext context, InitPolicy command) {
        Policy preset = Presets.of(command.preset());
        if (command.dryRun()) {
            return Acceptance.of(preset);
        }
        Policy current = context.state().policy();
        if (!command.replace()
                && !current.equals(Policy.INITIAL)
                && Stream.of(InitPolicy.Preset.values()).map(Presets::of).noneMatch(current::equals)) {
            throw RefusalCode.CONFLICT.because(
                    "the tenant has a policy of its own; give replace to overwrite it, or dryRun to see the preset");
        }
        return set(context, new SetPolicy(preset));
    }
}
