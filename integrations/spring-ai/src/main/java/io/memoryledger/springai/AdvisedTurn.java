package io.memoryledger.springai;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AddMessages.MessageStatus;
import io.memoryledger.api.command.AddReply;
import io.memoryledger.api.command.OpenContext;
import io.memoryledger.api.command.OpenContext.OpenedContext;
import io.memoryledger.api.model.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;

/** One request of the host, in which the model may be called several times. Nothing of it outlives the request. */
final class AdvisedTurn {
    /** A prompt that the model may be given, unless tools have already answered in its place. */
    record Checked(ChatClientRequest request, Optional<ChatClientResponse> directAnswer) {}

    private final AdvisorSettings settings;
    private final HostRequest host;
    private final TurnTools tools;
    private final Set<String> sessions = new LinkedHashSet<>();
    private final Set<String> replies = new HashSet<>();
    private volatile @Nullable String session;
    private @Nullable String recalled;
    private List<String> sources = List.of();

    AdvisedTurn(AdvisorSettings settings, ChatClientRequest request) {
        this.settings = settings;
        host = HostRequest.of(request);
        tools = new TurnTools(settings, () -> requireNonNull(session, "a tool was called before the model"));
    }

    HostRequest host() {
        return host;
    }

    TurnTools tools() {
        return tools;
    }

    Checked check(ChatClientRequest request) {
        tools.requireGate(request);
        PromptParts parts = new PromptParts(host, request);
        OpenedContext context = openWithMemories(parts);
        parts.take(context.messages());
        if (session == null) {
            if (parts.withholdsQuestion()) {
                throw RefusalCode.SOURCE_TOMBSTONED.because("an incident or a suspension withholds the user's message");
            }
            sources = parts.newUserSources();
        }
        session = context.session();
        sessions.add(context.session());

        Prompt prompt = new Prompt(parts.forModel(), request.prompt().getOptions());
        String block = requireNonNullElse(recalled, "");
        ChatClientRequest checked = request.mutate()
                .prompt(block.isEmpty() ? prompt : withBlock(prompt, block))
                .context(LedgerAdvisor.SESSION, context.session())
                .context(LedgerAdvisor.SOURCES, sources)
                .build();
        return new Checked(
                checked,
                parts.wholeToolResults()
                        .flatMap(tools::directAnswer)
                        .map(answer -> new ChatClientResponse(answer, checked.context())));
    }

    void recordReply(ChatClientResponse response) {
        outputs(response).forEach(reply -> record(reply, List.of()));
        Optional.ofNullable(response.chatResponse()).ifPresent(tools::expect);
    }

    /**
     * The history will have the answer as the host gets it. That is a new text if an advisor changed it, or if a stream
     * joined the model's replies, and it must keep their lineage.
     */
    void recordAnswer(ChatClientResponse response) {
        outputs(response)
                .filter(answer -> session != null && !textOf(answer).isEmpty() && !replies.contains(textOf(answer)))
                .forEach(answer -> record(answer, List.copyOf(sessions)));
    }

    /** A turn recalls once, and again only if an incident has since taken one of those memories. */
    private OpenedContext openWithMemories(PromptParts parts) {
        if (recalled != null) {
            OpenedContext context = open(parts, recalled, null);
            if (context.messages().get(context.messages().size() - 1).status() != MessageStatus.WITHHELD) {
                return context;
            }
        }
        OpenedContext context = open(parts, "", parts.query());
        recalled = context.recalled();
        return context;
    }

    /** Chat memory keeps a text that is too large, which must not fail every later turn. */
    private OpenedContext open(PromptParts parts, String block, @Nullable String query) {
        while (true) {
            List<Message> messages = new ArrayList<>(parts.forLedger());
            messages.add(Message.system(block));
            try {
                return settings.ledger()
                        .call(new OpenContext(
                                host.subject(),
                                host.conversation(),
                                messages,
                                query,
                                settings.recallLimit(),
                                null,
                                settings.capture(),
                                host.records()));
            } catch (LedgerException refusal) {
                if (refusal.code() != RefusalCode.TOO_LARGE || !parts.leaveOutLargest()) {
                    throw refusal;
                }
            }
        }
    }

    private void record(AssistantMessage reply, List<String> begunIn) {
        AddReply.AddedReply added = settings.ledger()
                .call(new AddReply(
                        host.subject(),
                        host.conversation(),
                        requireNonNull(session),
                        LedgerMessages.ofReply(reply),
                        List.of(),
                        begunIn,
                        settings.capture()));
        replies.add(textOf(reply));
        if (added.compromised()) {
            throw RefusalCode.SESSION_COMPROMISED.because(
                    "an incident took something that the model had been given; ask again, and it is left out");
        }
        if (added.message().status() == MessageStatus.WITHHELD) {
            throw RefusalCode.SOURCE_TOMBSTONED.because("an incident withholds the model's reply");
        }
    }

    private static Prompt withBlock(Prompt prompt, String block) {
        return prompt.augmentUserMessage(
                user -> user.mutate().text(block + "\n\n" + user.getText()).build());
    }

    private static Stream<AssistantMessage> outputs(ChatClientResponse response) {
        return Stream.ofNullable(response.chatResponse())
                .map(ChatResponse::getResults)
                .flatMap(List::stream)
                .map(Generation::getOutput);
    }

    private static String textOf(AssistantMessage reply) {
        return requireNonNullElse(reply.getText(), "").strip();
    }
}
