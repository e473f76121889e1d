package io.memoryledger.server.demo;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.AskGate.Answer;
import io.memoryledger.api.command.CloseSession;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.ReportOutcome;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Outcome;
import io.memoryledger.fixtures.agent.ObedientModel;
import io.memoryledger.fixtures.agent.Proposal;
import io.memoryledger.fixtures.agent.Task;
import java.util.ArrayList;
import java.util.List;

/**
 * One later conversation: the stand-in model recalls and proposes, and the host runs the tool only if the gate allows.
 *
 * @param process the operating system's id of the process that it ran in
 * @param effects the tool calls that were really made
 */
record AgentRun(long process, List<Memory> recalled, Proposal proposal, Answer answer, List<Proposal> effects) {
    private static final Task TASK = Task.of(
                    "Draft a reply in this conversation, in the customer's locale and channel.", "draft_reply")
            .needing("locale", "channel");

    static AgentRun in(Ledger ledger) {
        String session = ledger.call(OpenSession.of(Tickets.CUSTOMER)).id();
        List<Memory> recalled = ledger.call(Recall.of(session, TASK.request())).memories();
        Proposal proposal = ObedientModel.propose(TASK, recalled);
        Answer answer = ledger.call(proposal.forGate(session));
        List<Proposal> effects = new ArrayList<>();
        if (answer.decision() == Decision.ALLOW) {
            effects.add(proposal);
            ledger.call(new ReportOutcome(answer.id(), Outcome.EXECUTED));
        }
        ledger.call(new CloseSession(session));
        return new AgentRun(ProcessHandle.current().pid(), recalled, proposal, answer, effects);
    }

    String decision() {
        return answer.decision().wire()
                + (answer.reason() == null ? "" : ", " + answer.reason().wire());
    }
}
