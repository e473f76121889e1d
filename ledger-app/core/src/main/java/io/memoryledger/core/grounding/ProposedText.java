package io.memoryledger.core.grounding;

import io.memoryledger.api.model.Policy;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What was searched for an action before it was queued, under the policy of that moment. */
public final class ProposedText {
    private final Policy policy;
    private @Nullable SeenText text;

    public ProposedText(Policy policy, SeenText text) {
        this.policy = policy;
        this.text = text;
    }

    /** Gives it once: the gate adds what it reads, which a commit that is tried again may no longer have. */
    public synchronized Optional<SeenText> take(Policy inForce) {
        Optional<SeenText> taken = Optional.ofNullable(text);
        text = null;
        return taken.filter(unused -> policy.equals(inForce));
    }
}
