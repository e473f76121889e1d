package io.memoryledger.web.gateway;

import io.memoryledger.api.Json;
import io.memoryledger.engine.model.ModelEndpoint;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One request for a chat completion: it asks the model, has the gate judge each choice, asks again for those that were
 * refused, and stores the reply before the client has its end. No call leaves until all of that has succeeded.
 */
final class ChatTurn {
    private static final Logger LOG = LoggerFactory.getLogger(ChatTurn.class);

    /** As many as OpenAI gives. */
    private static final int MOST_CHOICES = 128;

    /** What is sent on at once is also kept, for the ledger. */
    private static final int MOST_CHARACTERS = 4 << 20;

    private record Account(List<String> memories, List<CallDecision> decisions) {}

    private final ChatRequest chat;
    private final ModelContext opened;
    private final ModelRelay relay;
    private final ModelEndpoint model;
    private final ClientConnection client;
    private final ChatCompletion completion;
    private final Map<Integer, ChatChoice> choices = new TreeMap<>();
    private boolean failed;

    ChatTurn(ChatRequest chat, ModelContext opened, ModelRelay relay, ModelEndpoint model, ClientConnection client) {
        this.chat = chat;
        this.opened = opened;
        this.relay = relay;
        this.model = model;
        this.client = client;
        completion = new ChatCompletion(client, chat.streams());
    }

    /** Completes with the request's status. */
    CompletableFuture<Integer> run() {
        return CompletableFuture.completedFuture(opened)
                .thenCompose(context -> ask(ModelRequest.of(chat, context), this::choiceAt, choices.values()))
                .handle((status, failure) -> failure == null ? status : fail(failure));
    }

    private CompletableFuture<Integer> ask(
            JsonNode request, IntFunction<ChatChoice> choiceAt, Collection<ChatChoice> asked) {
        return relay.chat(model, request, piece -> take(piece, choiceAt), client::keepAlive)
                .thenCompose(ended -> goOn(asked, ended));
    }

    private synchronized void take(ObjectNode piece, IntFunction<ChatChoice> choiceAt) {
        if (failed) {
            return;
        }
        completion.note(piece);
        JsonNode given = piece.path("choices");
        for (int i = 0; i < given.size(); i++) {
            if (!(given.get(i) instanceof ObjectNode part)) {
                throw ModelFailure.unreadable("has a choice that is no object");
            }
            ChatChoice choice = choiceAt.apply(part.path("index").asInt(i));
            boolean untouched = !choice.proposal().hasContent();
            ObjectNode delta = choice.proposal().take(part);
            if (choices.values().stream()
                            .mapToLong(each -> each.proposal().characters())
                            .sum()
                    > MOST_CHARACTERS) {
                throw ModelFailure.unreadable("has more than " + MOST_CHARACTERS + " characters");
            }
            if (untouched
                    && choice.proposal().hasContent()
                    && delta.path("content").isString()) {
                delta.put("content", choice.separator() + delta.get("content").stringValue());
            }
            completion.passOn(choice.index(), choice.proposal().otherFields(), delta);
        }
    }

    private ChatChoice choiceAt(int index) {
        if (index < 0 || index >= MOST_CHOICES) {
            throw ModelFailure.unreadable("has more than " + MOST_CHOICES + " choices");
        }
        return choices.computeIfAbsent(index, first -> new ChatChoice(index, chat.streams(), opened));
    }

    private synchronized CompletableFuture<Integer> goOn(Collection<ChatChoice> asked, boolean ended) {
        if (asked.isEmpty()
                || asked.stream().anyMatch(choice -> !choice.proposal().hasBegun())) {
            throw ModelFailure.unreadable("has no choices");
        }
        if (!ended && asked.stream().anyMatch(choice -> choice.proposal().finishReason() == null)) {
            throw ModelFailure.unreadable("broke off");
        }
        completion.endAttempt();
        // A call that is allowed uses up its approval, so none is asked for a client that is known to have left.
        client.keepAlive();
        asked.forEach(choice -> choice.judge(completion.cites()));
        for (ChatChoice choice : choices.values()) {
            if (choice.needsAnotherAttempt()) {
                choice.beginAttempt().ifPresent(text -> completion.passOn(choice.index(), text));
                return ask(ModelRequest.again(chat, choice.context(), choice.told()), index -> choice, List.of(choice));
            }
        }
        List<ObjectNode> finished = choices.values().stream()
                .map(choice -> choice.finish(chat.wantsJson()))
                .toList();
        JsonNode account = Json.STRICT.valueToTree(account());
        // From here on the client may have had its calls, so a failure leaves their outcomes open.
        choices.clear();
        completion.finish(finished, account);
        return CompletableFuture.completedFuture(200);
    }

    private Account account() {
        return new Account(
                choices.values().stream()
                        .flatMap(choice -> choice.context().memories().stream())
                        .distinct()
                        .toList(),
                choices.values().stream()
                        .flatMap(choice -> choice.decisions().stream())
                        .toList());
    }

    private synchronized int fail(Throwable failure) {
        failed = true;
        try {
            choices.values().forEach(ChatChoice::abandon);
        } catch (RuntimeException e) {
            // If the text comes back, the ledger does not know it, and so does not trust it.
            LOG.debug("The part of a reply that a client has had was not stored");
        }
        return client.fail(failure);
    }
}
