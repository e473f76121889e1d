package io.memoryledger.springai;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.command.AddMessages.CaptureMode;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.core.PriorityOrdered;
import reactor.core.publisher.Flux;

/**
 * Gives a chat client memory. It shows the ledger every message that the model is given, keeps from the model what an
 * incident holds, and puts every tool of the request behind the gate.
 *
 * <p>A request names its conversation with the advisor parameter {@link ChatMemory#CONVERSATION_ID}. The key needs
 * {@code ingest}, {@code capture}, {@code recall} and, for tools, {@code act}. If the ledger refuses or cannot be
 * reached, the request fails with a {@link LedgerException}.
 *
 * <p>It is {@link PriorityOrdered}, so it runs before all other advisors, and can tell the host's words from theirs.
 */
public final class LedgerAdvisor implements CallAdvisor, StreamAdvisor, PriorityOrdered {
    /** Advisor parameter: the end user. A key that is pinned to one needs none. */
    public static final String SUBJECT = "memory_ledger_subject";

    /** Advisor parameter of a conversation's first request: the ids of sources whose facts may verify arguments. */
    public static final String RECORDS = "memory_ledger_records";

    /** In a response's context: the id of the session that has seen what the model saw. The host can write in it. */
    public static final String SESSION = "memory_ledger_session";

    /** In a response's context: the ids of the sources that hold this turn's user messages. */
    public static final String SOURCES = "memory_ledger_sources";

    private final AdvisorSettings settings;

    private LedgerAdvisor(AdvisorSettings settings) {
        this.settings = settings;
    }

    /** An advisor that remembers what the user says, and recalls up to five memories a turn. */
    public static LedgerAdvisor of(Ledger ledger) {
        return new LedgerAdvisor(new AdvisorSettings(ledger, 5, CaptureMode.EXTRACT, false));
    }

    /** Sets how many memories a turn recalls at most. Each one widens a later incident. */
    public LedgerAdvisor recalling(int limit) {
        if (limit < 1) {
            throw new IllegalArgumentException("The limit must be at least 1");
        }
        return new LedgerAdvisor(
                new AdvisorSettings(settings.ledger(), limit, settings.capture(), settings.hostRunsTools()));
    }

    /** Sets which memories are made of the messages. {@code NONE} suits a host that writes its own. */
    public LedgerAdvisor capturing(CaptureMode capture) {
        return new LedgerAdvisor(
                new AdvisorSettings(settings.ledger(), settings.recallLimit(), capture, settings.hostRunsTools()));
    }

    /**
     * Lets through calls of tools that this advisor cannot wrap, as on a request with no tool-calling advisor. The host
     * must then wrap each with {@link GatedTool#of} itself.
     */
    public LedgerAdvisor leavingToolsToTheHost() {
        return new LedgerAdvisor(
                new AdvisorSettings(settings.ledger(), settings.recallLimit(), settings.capture(), true));
    }

    @Override
    public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
        AdvisedTurn turn = new AdvisedTurn(settings, request);
        ChatClientResponse response = GuardedChain.of(chain, this, turn).nextCall(request);
        turn.recordAnswer(response);
        return response;
    }

    @Override
    public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
        return Flux.defer(() -> {
            AdvisedTurn turn = new AdvisedTurn(settings, request);
            return StreamEnd.after(GuardedChain.of(chain, this, turn).nextStream(request), turn::recordAnswer);
        });
    }

    @Override
    public String getName() {
        return "Memory Ledger Advisor";
    }

    /** It ranks this advisor only among those that are {@link PriorityOrdered} too. */
    @Override
    public int getOrder() {
        return ToolCallingAdvisor.DEFAULT_ORDER - 50;
    }
}
