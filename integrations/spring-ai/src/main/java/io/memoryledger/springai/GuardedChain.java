package io.memoryledger.springai;

import java.util.List;
import org.springframework.ai.chat.client.advisor.ChatModelCallAdvisor;
import org.springframework.ai.chat.client.advisor.ChatModelStreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.BaseAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.MemoryAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.ToolAdvisor;

/**
 * Rebuilds the rest of a request's chain, with a {@link ToolGate} before its tool loop, and guards around its chat
 * memory and its model. No single place in the order sees the host's words, the loop's tools and the model's whole prompt.
 */
final class GuardedChain {
    private GuardedChain() {}

    static CallAdvisorChain of(CallAdvisorChain chain, LedgerAdvisor first, AdvisedTurn turn) {
        List<CallAdvisor> all = chain.getCallAdvisors();
        return rebuild((BaseAdvisorChain) chain.copy(all.get(all.size() - 1)), all, first, turn);
    }

    static StreamAdvisorChain of(StreamAdvisorChain chain, LedgerAdvisor first, AdvisedTurn turn) {
        List<StreamAdvisor> all = chain.getStreamAdvisors();
        return rebuild((BaseAdvisorChain) chain.copy(all.get(all.size() - 1)), all, first, turn);
    }

    /** The empty copy has the client's observation settings. Pushing from the back keeps equal orders as they were. */
    private static BaseAdvisorChain rebuild(
            BaseAdvisorChain empty, List<? extends Advisor> all, LedgerAdvisor first, AdvisedTurn turn) {
        if (!all.get(0).equals(first) || all.stream().skip(1).anyMatch(LedgerAdvisor.class::isInstance)) {
            throw new IllegalStateException("A request takes one LedgerAdvisor, and it must come first;"
                    + " give any other PriorityOrdered advisor an order above " + first.getOrder());
        }
        if (all.stream().noneMatch(GuardedChain::callsTheModel)) {
            throw new IllegalStateException(
                    "No advisor of Spring AI's calls the model, so its prompt cannot be checked");
        }
        BaseAdvisorChain.Builder<?> chain = empty.mutate();
        for (int i = all.size() - 1; i > 0; i--) {
            Advisor advisor = all.get(i);
            if (callsTheModel(advisor)) {
                chain.push(new ModelGuard(turn, advisor));
            } else {
                chain.push(advisor instanceof MemoryAdvisor ? new MemoryGuard(turn.host(), advisor) : advisor);
            }
            if (advisor instanceof ToolAdvisor) {
                chain.push(new ToolGate(turn, Math.max(advisor.getOrder(), Integer.MIN_VALUE + 1) - 1));
            }
        }
        return chain.build();
    }

    private static boolean callsTheModel(Advisor advisor) {
        return advisor instanceof ChatModelCallAdvisor || advisor instanceof ChatModelStreamAdvisor;
    }
}
