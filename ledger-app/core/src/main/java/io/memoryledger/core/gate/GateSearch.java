package io.memoryledger.core.gate;

import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.model.Policy;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.grounding.ActionTerms;
import io.memoryledger.core.grounding.ProposedText;
import io.memoryledger.core.grounding.SeenText;
import io.memoryledger.core.policy.Approvals;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.TrustedItems;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.TenantReader;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads the texts that the gate will need before the command is queued, so that a long session holds up no other. */
public record GateSearch(TenantReader reader, Hasher hasher) {
    /**
     * Who is about to ask.
     *
     * @param session empty if the call will open it
     * @param more what it will have seen besides
     */
    public record Asker(Optional<Session> session, List<Item> more) {}

    /** {@code groundable} is false if the action is stopped whatever the texts say. */
    private record Plan(Policy policy, int session, IntSet more, boolean groundable) {}

    /** Empty if the gate will need no text, as things stand. The command's session is not used. */
    public Optional<ProposedText> search(AskGate command, Function<LedgerView, Asker> asker) {
        Plan plan = reader.read(view -> plan(view, asker.apply(view), command)).orElse(null);
        if (plan == null) {
            return Optional.empty();
        }
        Policy policy = plan.policy();
        SeenText text = new SeenText(termsOf(policy, command));
        if (plan.groundable() && text.mentions().terms().groundedBy(new BitSet())) {
            return Optional.of(new ProposedText(policy, text));
        }
        reader.read(view -> {
            if (plan.session() != 0) {
                text.catchUp(new Session(view.state(), plan.session()));
            }
            plan.more().forEach((int ordinal) -> text.expect(view.state().item(ordinal)));
            return text;
        });
        if (!plan.groundable() || !text.grounds(reader)) {
            text.searchAll(reader);
        }
        return Optional.of(new ProposedText(policy, text));
    }

    static ActionTerms termsOf(Policy policy, AskGate command) {
        return new ActionTerms(
                command.name(),
                command.arguments(),
                policy.ruleFor(command.name()).map(Policy.Action::grounded).orElse(List.of()));
    }

    private Optional<Plan> plan(LedgerView view, Asker asker, AskGate command) {
        TrustedItems trust = view.state().trust();
        if (asker.session().filter(trust::sawUntrusted).isEmpty()
                && asker.more().stream().allMatch(trust::trusted)) {
            return Optional.empty();
        }
        Optional<Action> earlier = asker.session()
                .flatMap(session ->
                        Gate.earlier(session, command.ref(), hasher.ofAction(command.name(), command.arguments())));
        boolean denied = asker.session()
                .map(session -> Denials.of(view, hasher, session, command, earlier))
                .isPresent();
        Policy policy = view.state().policy();
        Policy.Approval approval = policy.ruleFor(command.name())
                .map(rule -> Approvals.of(rule, command.arguments()))
                .orElse(Policy.Approval.ALWAYS);
        boolean approved = earlier.filter(action -> action.approved(view.now())).isPresent();
        if (!denied && (approved || approval == Policy.Approval.NEVER)) {
            return Optional.empty();
        }
        return Optional.of(new Plan(
                policy,
                asker.session().map(Session::row).orElse(0),
                ItemLists.ordinals(asker.more().stream()),
                !denied && approval == Policy.Approval.IF_UNGROUNDED));
    }
}
