package io.memoryledger.springai;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.Recall;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.ToolAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.CollectionUtils;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Runs each conversation in one ledger session. It registers the turns as sources, adds recalled memories to the
 * prompt, and puts every tool of the request behind the gate.
 *
 * <p>A request names its conversation with the advisor parameter {@link ChatMemory#CONVERSATION_ID}. The key needs
 * {@code ingest}, {@code capture}, {@code recall} and, for tools, {@code act}. If the ledger refuses or cannot be
 * reached, the request fails with a {@link LedgerException}.
 */
public final class LedgerAdvisor implements CallAdvisor, StreamAdvisor {
    /** Advisor parameter: the end user. A key that is pinned to one needs none. */
    public static final String SUBJECT = "memory_ledger_subject";

    /** Advisor parameter of a conversation's first request: the ids of sources whose facts may verify arguments. */
    public static final String RECORDS = "memory_ledger_records";

    /** In a response's context: the id of the conversation's session, in which the host can write memories. */
    public static final String SESSION = "memory_ledger_session";

    /** In a response's context: the ids of the sources that hold this turn's user messages. */
    public static final String SOURCES = "memory_ledger_sources";

    /** After chat memory, which must not keep the recalled block, and before the loop that calls tools. */
    private static final int ORDER = ToolCallingAdvisor.DEFAULT_ORDER - 50;

    private final Ledger ledger;
    private final Conversations conversations;
    private final int recallLimit;
    private final boolean adoptsHistory;
    private final boolean hostRunsTools;

    private LedgerAdvisor(Ledger ledger, int recallLimit, boolean adoptsHistory, boolean hostRunsTools) {
        this.ledger = ledger;
        this.conversations = new Conversations(ledger);
        this.recallLimit = recallLimit;
        this.adoptsHistory = adoptsHistory;
        this.hostRunsTools = hostRunsTools;
    }

    /** An advisor that recalls up to five memories a turn. */
    public static LedgerAdvisor of(Ledger ledger) {
        return new LedgerAdvisor(ledger, 5, false, false);
    }

    /** Sets how many memories a turn recalls at most. Each one widens a later incident. */
    public LedgerAdvisor recalling(int limit) {
        if (limit < 1) {
            throw new IllegalArgumentException("The limit must be at least 1");
        }
        return new LedgerAdvisor(ledger, limit, adoptsHistory, hostRunsTools);
    }

    /**
     * Accepts a conversation that starts with earlier replies, such as examples, and registers them on the channel
     * {@code history}. The ledger cannot know what shaped them, so by default such a conversation is refused.
     */
    public LedgerAdvisor adoptingHistory() {
        return new LedgerAdvisor(ledger, recallLimit, true, hostRunsTools);
    }

    /**
     * Accepts tools on a request that has no tool-calling advisor after this one. The host then runs them, and must
     * wrap each with {@link GatedTool#of} itself.
     */
    public LedgerAdvisor leavingToolsToTheHost() {
        return new LedgerAdvisor(ledger, recallLimit, adoptsHistory, true);
    }

    @Override
    public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
        requireToolLoop(request, chain.getCallAdvisors());
        Conversation conversation = conversationOf(request);
        ChatClientResponse response = chain.nextCall(prepare(request, conversation));
        conversation.recordReply(textOf(response, "\n"));
        return response;
    }

    @Override
    public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
        return Flux.defer(() -> {
                    requireToolLoop(request, chain.getStreamAdvisors());
                    Conversation conversation = conversationOf(request);
                    StringBuilder reply = new StringBuilder();
                    Mono<ChatClientResponse> recorded =
                            Mono.fromRunnable(() -> conversation.recordReply(reply.toString()));
                    return chain.nextStream(prepare(request, conversation))
                            .doOnNext(chunk -> reply.append(textOf(chunk, "")))
                            .concatWith(recorded.subscribeOn(Schedulers.boundedElastic()));
                })
                .subscribeOn(Schedulers.boundedElastic());
    }

    /**
     * A loop that comes first runs the tools of its own request, which are not the gated ones. It leaves itself out of
     * the chain that it passes on, so it shows only in that no loop follows.
     */
    private void requireToolLoop(ChatClientRequest request, List<? extends Advisor> chain) {
        boolean follows = chain.stream().dropWhile(advisor -> !equals(advisor)).anyMatch(ToolAdvisor.class::isInstance);
        if (!follows
                && !hostRunsTools
                && request.prompt().getOptions() instanceof ToolCallingChatOptions options
                && !CollectionUtils.isEmpty(options.getToolCallbacks())) {
            throw new IllegalStateException("No tool-calling advisor comes after the ledger's, so the tools would run"
                    + " without the gate; give it an order above " + ORDER + ", or use leavingToolsToTheHost()");
        }
    }

    private Conversation conversationOf(ChatClientRequest request) {
        Object id = request.context().get(ChatMemory.CONVERSATION_ID);
        if (id == null || id.toString().isBlank()) {
            throw new IllegalArgumentException(
                    "Name the conversation with the advisor parameter ChatMemory.CONVERSATION_ID");
        }
        Object records = requireNonNullElse(request.context().get(RECORDS), List.of());
        Transcript transcript = new Transcript(request.prompt().getInstructions());
        return conversations.find(
                Objects.toString(request.context().get(SUBJECT), null),
                id.toString(),
                (records instanceof Collection<?> many ? many : List.of(records))
                        .stream().map(Object::toString).toList(),
                fresh -> {
                    if (transcript.hasHistory() && !adoptsHistory) {
                        throw RefusalCode.CONFLICT.because("the conversation is new to the ledger, yet its prompt holds"
                                + " earlier replies; start it with an empty context, or use adoptingHistory()");
                    }
                    transcript.history().forEach(text -> fresh.recordInput("history", text));
                });
    }

    private ChatClientRequest prepare(ChatClientRequest request, Conversation conversation) {
        Transcript transcript = new Transcript(request.prompt().getInstructions());
        // First, so that a compromised conversation registers nothing more.
        Recall.Recalled recalled = conversation.recall(transcript.question(), recallLimit);
        List<String> sources = transcript.newUserTexts().stream()
                .flatMap(text -> conversation.recordInput("user", text).stream())
                .toList();
        transcript
                .newToolResults()
                .forEach(result -> conversation.recordToolResult(result.name(), result.responseData()));

        Prompt prompt = request.prompt();
        if (!recalled.memories().isEmpty()) {
            prompt = prompt.augmentUserMessage(user -> user.mutate()
                    .text(recalled.context() + "\n\n" + user.getText())
                    .build());
        }
        if (prompt.getOptions() instanceof ToolCallingChatOptions options && options.getToolCallbacks() != null) {
            List<ToolCallback> gated = options.getToolCallbacks().stream()
                    .<ToolCallback>map(tool -> new GatedTool(conversation, tool))
                    .toList();
            prompt = new Prompt(
                    prompt.getInstructions(),
                    options.mutate().toolCallbacks(gated).build());
        }
        return request.mutate()
                .prompt(prompt)
                .context(SESSION, conversation.session())
                .context(SOURCES, sources)
                .build();
    }

    private static String textOf(ChatClientResponse response, String separator) {
        return Stream.ofNullable(response.chatResponse())
                .map(ChatResponse::getResults)
                .flatMap(List::stream)
                .map(generation -> requireNonNullElse(generation.getOutput().getText(), ""))
                .collect(Collectors.joining(separator));
    }

    @Override
    public String getName() {
        return "Memory Ledger Advisor";
    }

    @Override
    public int getOrder() {
        return ORDER;
    }
}
