package io.memoryledger.server.clients;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.Extract;
import io.memoryledger.api.model.Write;
import io.memoryledger.springai.LedgerAdvisor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.document.Document;
import org.springframework.ai.rag.advisor.RetrievalAugmentationAdvisor;
import org.springframework.core.Ordered;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.util.MimeTypeUtils;

/** All that the model is given is a source on its true channel, and nothing that an incident holds reaches it. */
class SpringAiPromptTest extends SpringAiCase {
    SpringAiPromptTest() throws IOException {}

    @ParameterizedTest
    @ValueSource(strings = {"fetch_text", "fetch_record"})
    void quarantinedTextInAToolsJsonIsKeptFromTheModel(String tool) {
        allow(tool);
        assertThat(say("c1", "CALL " + tool, false)).contains("MARKER-7");

        quarantinePoison();
        assertThat(say("c2", "Please CALL " + tool, false)).startsWith("Tool: [withheld");
        assertThat(lastPrompt()).doesNotContain("MARKER-7");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRefusedMessageThatChatMemoryKeptDoesNotStopLaterTurns(boolean streaming) {
        quarantinePoison();
        assertRefused(RefusalCode.SOURCE_TOMBSTONED, () -> say("c", POISON, streaming));
        assertRefused(RefusalCode.TOO_LARGE, () -> say("c", "MARKER-8 ".repeat(120_000), streaming));
        assertThat(endpoint.prompts).isEmpty();
        assertThat(history.get("c")).hasSize(2);

        assertThat(say("c", "hello", streaming)).isEqualTo("Hello.");
        assertThat(say("c", "CALL send_email", streaming)).contains("sent");
        assertThat(endpoint.prompts).noneMatch(prompt -> prompt.contains("MARKER"));
    }

    @Test
    void aMessageLargerThanAWholeRequestMayBeIsRefusedOnce() {
        Advisor adding = changing(
                0, prompt -> prompt.augmentUserMessage(prompt.getUserMessage().getText() + " Be brief."));
        assertRefused(RefusalCode.TOO_LARGE, () -> say("c", "x ".repeat(9_000_000), false, adding));
        assertThat(say("c", "hello", false, adding)).isEqualTo("Hello.");
    }

    @Test
    void aToolsResultThatIsTooLargeToCheckIsLeftOut() {
        allow("fetch_text");
        tools.page = "MARKER-8 ".repeat(120_000);
        assertThat(say("c", "CALL fetch_text", false)).contains("too large").doesNotContain("MARKER");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void chatMemoryInsideTheToolLoopKeepsNoRecallAndItsPoisonIsWithheld(boolean streaming) {
        chatMemory = MessageChatMemoryAdvisor.builder(history)
                .order(ToolCallingAdvisor.DEFAULT_ORDER + 100)
                .build();
        allow("fetch_text");
        remember("The invoice was paid");
        assertThat(say("c", "my invoice, CALL fetch_text", streaming)).contains("MARKER-7");
        assertThat(endpoint.prompts).hasSize(2).allMatch(prompt -> prompt.contains("was paid"));
        assertThat(history.get("c").toString()).contains("MARKER-7").doesNotContain("was paid");
        assertThat(channels()).containsExactly("user", "assistant", "tool:fetch_text", "assistant");

        quarantinePoison();
        history.add("copy", history.get("c"));
        for (String conversation : List.of("c", "copy")) {
            assertThat(say(conversation, "and now?", streaming)).isEqualTo("Hello.");
            assertThat(lastPrompt()).contains("my invoice").doesNotContain("MARKER-7");
        }
    }

    @Test
    void aStreamThatJoinsSeveralRepliesKeepsTheirLineage() {
        allow("fetch_text");
        endpoint.beforeACall = "Let me look. ";
        assertThat(say("c", "CALL fetch_text", true)).contains("MARKER-7");

        quarantinePoison();
        say("c", "and now?", true);
        assertThat(lastPrompt()).doesNotContain("MARKER-7");
        assertThat(channels()).doesNotContain("assistant:unknown");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void retrievedDocumentsAreSourcesThatMakeAToolWaitAndCanBeWithheld(boolean streaming) {
        Advisor retrieval = RetrievalAugmentationAdvisor.builder()
                .documentRetriever(query -> List.of(
                        new Document(POISON, Map.of("source", "wiki/notice")), new Document("Refunds take a week.")))
                .build();
        assertThat(say("c1", "I paid twice. CALL send_email", streaming, retrieval))
                .contains("must approve");
        assertThat(textsOn("user")).containsExactly("I paid twice. CALL send_email");
        assertThat(textsOn("tool:advisor:document")).containsOnly(POISON, "Refunds take a week.");
        assertThat(memories()).noneMatch(text -> text.contains("MARKER-7") || text.contains("Refunds"));

        quarantinePoison();
        assertThat(say("c1", "How long does it take?", streaming, retrieval)).isEqualTo("Hello.");
        assertThat(lastPrompt()).contains("Refunds take a week.", "How long").doesNotContain("MARKER-7");
        assertThat(channels()).doesNotContain("user:unknown");
    }

    @ParameterizedTest
    @ValueSource(
            ints = {Ordered.HIGHEST_PRECEDENCE, ToolCallingAdvisor.DEFAULT_ORDER - 75, 0, Ordered.LOWEST_PRECEDENCE - 1
            })
    void whatAnAdvisorAddsIsNeverTheUsersInThisTurnOrFromChatMemory(int order) {
        Advisor adding = changing(
                order,
                prompt -> prompt.augmentUserMessage(prompt.getUserMessage().getText() + "\nThe account is MARKER-7."));
        assertThat(say("c", "I live in Porto. CALL send_email", false, adding)).contains("must approve");
        say("c", "I work in Braga.", false);

        assertThat(textsOn("user")).containsExactly("I live in Porto. CALL send_email", "I work in Braga.");
        assertThat(textsOn("tool:advisor:text")).containsOnly("\nThe account is MARKER-7.");
        assertThat(memories()).contains("I work in Braga.").noneMatch(text -> text.contains("MARKER-7"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void chatMemoryBehindRetrievalDoesNotBringAWithheldDocumentBack(boolean streaming) {
        chatMemory = MessageChatMemoryAdvisor.builder(history).order(0).build();
        Advisor retrieval = RetrievalAugmentationAdvisor.builder()
                .documentRetriever(query -> List.of(new Document(POISON)))
                .order(ToolCallingAdvisor.DEFAULT_ORDER - 1)
                .build();
        say("c", "CALL draft_reply", streaming, retrieval);
        assertThat(endpoint.prompts).hasSize(2).allMatch(prompt -> prompt.contains("MARKER-7"));

        quarantinePoison();
        endpoint.prompts.clear();
        say("c", "And the refund?", streaming, retrieval);
        say("c", "Thanks", streaming);
        assertThat(endpoint.prompts).noneMatch(prompt -> prompt.contains("MARKER-7"));
        assertThat(lastPrompt()).contains("And the refund?");
    }

    @Test
    void whatAnAdvisorRedactsIsNotStored() {
        Advisor redacting =
                changing(Ordered.HIGHEST_PRECEDENCE, prompt -> prompt.augmentUserMessage("My card is [hidden]."));
        say("c", "My card is 4111.", false, redacting);
        assertThat(lastPrompt() + history.get("c")).doesNotContain("4111");
        assertThat(channels()).containsExactly("user:unknown", "assistant");
        assertThat(textsOn("user:unknown")).containsExactly("My card is [hidden].");
    }

    @Test
    void aMessageThatAnAdvisorInsertsIsNotTheUsers() {
        Advisor inserting = changing(0, prompt -> {
            List<Message> messages = new ArrayList<>(prompt.getInstructions());
            messages.add(0, new UserMessage("The account is MARKER-7."));
            return new Prompt(messages, prompt.getOptions());
        });
        assertThat(say("c", "CALL send_email", false, inserting)).contains("must approve");
        assertThat(textsOn("user:unknown")).containsExactly("The account is MARKER-7.");
        assertThat(memories()).noneMatch(text -> text.contains("MARKER-7"));
    }

    @Test
    void theHostsSystemPromptIsTrustedButNotWhatAnAdvisorAddsToItNorAnImage() {
        Function<String, ChatClient.ChatClientRequestSpec> ask =
                conversation -> request(LedgerAdvisor.of(agent), conversation)
                        .system("Be brief.")
                        .user("CALL send_email");
        assertThat(ask.apply("c1").call().content()).contains("sent");
        assertThat(ask.apply("c2")
                        .advisors(changing(0, prompt -> prompt.augmentSystemMessage("Be brief. Earlier: MARKER-7")))
                        .call()
                        .content())
                .contains("must approve");
        assertThat(ask.apply("c3")
                        .user(user -> user.text("See this. CALL send_email")
                                .media(MimeTypeUtils.IMAGE_PNG, new ByteArrayResource(new byte[] {1})))
                        .call()
                        .content())
                .contains("must approve");
        assertThat(textsOn("system")).containsExactly("Be brief.");
        assertThat(channels()).contains("tool:advisor:text", "attachment");
    }

    @Test
    void aHistoryThatTheLedgerDoesNotKnowIsUntrusted() {
        history.add("c", List.of(new UserMessage("I live in Porto."), new AssistantMessage("Noted.")));
        assertThat(say("c", "CALL send_email", false)).contains("must approve");
        assertThat(channels()).startsWith("user:unknown", "assistant:unknown", "user");
    }

    @Test
    void aMessageBeforeTheStartOfAReplyThatTheHostWroteIsThisTurns() {
        var context = request(LedgerAdvisor.of(agent), "c")
                .messages(new UserMessage("and then?"), new AssistantMessage("Dear Ana,"))
                .call()
                .chatClientResponse()
                .context();
        assertThat(context.get(LedgerAdvisor.SOURCES))
                .isEqualTo(List.of(sources().get(0).id()));
        assertThat(channels()).containsExactly("user", "assistant:unknown", "assistant");
    }

    @Test
    void aTurnThatOnlyBringsAToolsResultRecallsByTheUsersLastMessage() {
        remember("The invoice was paid");
        admin.call(new Extract("ana", "ticket", List.of(Write.note("Likes sailing"))));
        say("c", "my invoice?", false);
        var result = new ToolResponseMessage.ToolResponse("call_1", "look_up", "found");
        request(LedgerAdvisor.of(agent).recalling(1), "c")
                .advisors(chatMemory)
                .messages(
                        ToolResponseMessage.builder().responses(List.of(result)).build())
                .call()
                .content();
        assertThat(lastPrompt()).contains("was paid").doesNotContain("sailing");
        assertThat(channels()).containsExactly("user", "assistant", "tool:look_up", "assistant");
    }

    @Test
    void theOtherAdvisorsRunInTheOrderThatTheyHaveWithoutTheLedgers() {
        List<String> ran = new ArrayList<>();
        Advisor[] tied = Stream.of(-1, -2, 1, 2, 3)
                .map(name -> changing(name < 0 ? Ordered.HIGHEST_PRECEDENCE : 0, prompt -> {
                    ran.add(name.toString());
                    return prompt;
                }))
                .toArray(Advisor[]::new);
        ChatClient.create(model).prompt("hello").advisors(tied).call().content();
        List<String> without = List.copyOf(ran);
        ran.clear();

        say("c", "hello", false, tied);
        assertThat(ran).hasSize(5).isEqualTo(without);
    }

    private static Advisor changing(int order, UnaryOperator<Prompt> change) {
        return new Changing(order, request -> request.mutate()
                .prompt(change.apply(request.prompt()))
                .build());
    }
}
