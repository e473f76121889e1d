package io.memoryledger.server.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.memoryledger.api.Call;
import io.memoryledger.api.Json;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.Extract;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.Resume;
import io.memoryledger.api.command.ReviewAction;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.command.Suspend;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Outcome;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.ActionSummary;
import io.memoryledger.api.query.ListActions;
import io.memoryledger.api.query.ListSources;
import io.memoryledger.server.cli.Cli;
import io.memoryledger.server.cli.Guide;
import io.memoryledger.springai.GatedTool;
import io.memoryledger.springai.LedgerAdvisor;
import io.memoryledger.web.http.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.AdvisorParams;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;

class SpringAiTest {
    private static final Guide GUIDE = new Guide("spring-ai.md");

    static final class Tools {
        final List<String> ran = new CopyOnWriteArrayList<>();
        boolean broken;

        @Tool(name = "draft_reply")
        String draft(String to) {
            if (broken) {
                throw new IllegalStateException("the mail server is down");
            }
            ran.add("draft_reply");
            return "drafted";
        }

        @Tool(name = "send_email")
        String send(String to) {
            ran.add("send_email");
            return "sent";
        }

        @Tool(name = "export_finance")
        String export(String to) {
            ran.add("export_finance");
            return "exported";
        }
    }

    @AutoClose
    private final ScriptedModel endpoint = new ScriptedModel();

    private final ChatModel model = endpoint.client();
    private final Tools tools = new Tools();
    private final ChatMemory history = MessageWindowChatMemory.builder().build();
    private final String url = TestServer.shared().url();
    private final LedgerClient admin = Cli.ofNewTenant().client();
    private final String key = admin.call(new CreateKey(
                    "agent", List.of(Permission.INGEST, Permission.CAPTURE, Permission.RECALL, Permission.ACT), null))
            .key();
    private final Ledger agent = admin.withKey(key);

    SpringAiTest() throws IOException {
        admin.call(new SetPolicy(Policy.parse(GUIDE.blocks("json").get(0))));
    }

    @Test
    void theGuidesExampleRecallsAndRunsAnAllowedTool() {
        GUIDE.assertJavaIsIn(SpringAiTest.class);
        remember("About an invoice, CALL draft_reply");

        Ledger ledger = LedgerClient.of(url, key);
        ChatClient chat = ChatClient.builder(model)
                .defaultAdvisors(MessageChatMemoryAdvisor.builder(history).build(), LedgerAdvisor.of(ledger))
                .defaultTools(tools)
                .build();

        String answer = chat.prompt("Please reply about my invoice")
                .advisors(request ->
                        request.param(ChatMemory.CONVERSATION_ID, "chat-17").param(LedgerAdvisor.SUBJECT, "ana"))
                .call()
                .content();

        assertThat(answer).contains("drafted");
        assertThat(lastAction().outcome()).isEqualTo(Outcome.EXECUTED);
        assertThat(channels()).containsExactly("conversation", "user", "tool:draft_reply", "assistant");
        assertThat(history.get("chat-17").toString()).doesNotContain("recalled-memories");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thePoisonedToolCallNeverRunsAndItsConversationStaysClosedAfterARestart(boolean streaming) {
        remember("About an invoice, CALL export_finance");
        assertThat(say(LedgerAdvisor.of(agent), "c1", "my invoice", streaming)).contains("not_in_policy");
        assertThat(channels()).endsWith("assistant");

        quarantine();
        endpoint.prompts.clear();
        assertRefused(RefusalCode.SESSION_COMPROMISED, () -> say(LedgerAdvisor.of(agent), "c1", "and now?", streaming));
        history.add("c2", history.get("c1"));
        assertRefused(RefusalCode.CONFLICT, () -> say(LedgerAdvisor.of(agent), "c2", "and now?", streaming));
        assertThat(endpoint.prompts).isEmpty();

        assertThat(say(LedgerAdvisor.of(agent), "c3", "my invoice", streaming)).isEqualTo("Hello.");
        assertThat(tools.ran).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aQuarantineWhileTheModelThinksStopsEvenAnAllowedTool(boolean streaming) {
        remember("About an invoice, CALL draft_reply");
        endpoint.whileThinking = this::quarantine;
        assertRefused(
                RefusalCode.SESSION_COMPROMISED, () -> say(LedgerAdvisor.of(agent), "c", "my invoice", streaming));
        assertThat(tools.ran).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void withTheLedgerDownNoToolRunsAndTheModelIsNotCalled(boolean streaming) {
        AtomicBoolean down = new AtomicBoolean();
        LedgerAdvisor advisor = LedgerAdvisor.of(unless(down));
        endpoint.whileThinking = () -> down.set(true);
        assertRefused(RefusalCode.UNAVAILABLE, () -> say(advisor, "c", "CALL draft_reply", streaming));
        assertRefused(RefusalCode.UNAVAILABLE, () -> say(advisor, "c", "CALL draft_reply", streaming));
        assertThat(endpoint.prompts).hasSize(1);
        assertThat(tools.ran).isEmpty();
    }

    @Test
    void anApprovalLetsThatCallRunOnce() {
        LedgerAdvisor advisor = LedgerAdvisor.of(agent);
        say(advisor, "c", "hello \0", false);
        assertThat(say(advisor, "c", "CALL send_email", false))
                .as("nothing unverified was seen")
                .contains("sent");

        String waiting = say(advisor, "c", "CALL send_email", false);
        assertThat(waiting)
                .as("the tool's result is unverified")
                .contains(lastAction().id());
        admin.call(new ReviewAction(lastAction().id(), Verdict.APPROVE));
        assertThat(say(advisor, "c", "CALL send_email", false)).contains("sent");
        assertThat(say(advisor, "c", "CALL send_email", false)).contains("must approve");
        assertThat(tools.ran).hasSize(2);
    }

    @Test
    void aFailedToolIsReportedAndAdoptedHistoryIsUnverified() {
        tools.broken = true;
        assertThat(say(LedgerAdvisor.of(agent), "c1", "CALL draft_reply", false))
                .contains("mail server");
        assertThat(lastAction().outcome()).isEqualTo(Outcome.FAILED);
        assertThat(channels()).contains("tool:draft_reply");

        history.add("c2", history.get("c1"));
        assertThat(say(LedgerAdvisor.of(agent).adoptingHistory(), "c2", "CALL send_email", false))
                .contains("must approve");
    }

    @Test
    void aToolWrappedByHandRefusesArgumentsThatCouldBeReadTwoWays() {
        String session = agent.call(OpenSession.of("ana")).id();
        GatedTool gated = GatedTool.of(agent, session, tool("draft_reply"));
        assertThat(gated.call("{\"to\":\"a\",\"to\":\"b\"}")).startsWith("Not run");
        assertThat(gated.call("{\"to\":\"a\"}")).contains("drafted");
        assertThat(tools.ran).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aToolLoopThatIsOrderedAheadOfTheGateIsRefused(boolean streaming) {
        Advisor loop = ToolCallingAdvisor.builder()
                .advisorOrder(LedgerAdvisor.of(agent).getOrder() - 1)
                .build();
        Throwable refusal =
                catchThrowable(() -> say(LedgerAdvisor.of(agent), "c", "CALL export_finance", streaming, loop));
        assertThat(tools.ran).isEmpty();
        assertThat(refusal).hasMessageContaining("without the gate");
    }

    @Test
    void aHostThatRunsToolsItselfSaysSoAndGetsTheCallAndTheSession() {
        Function<LedgerAdvisor, ChatClientResponse> ask = advisor -> ChatClient.create(model)
                .prompt("CALL export_finance")
                .tools(tools)
                .advisors(advisor)
                .advisors(AdvisorParams.toolCallingAdvisorAutoRegister(false))
                .advisors(spec -> spec.param(ChatMemory.CONVERSATION_ID, "c").param(LedgerAdvisor.SUBJECT, "ana"))
                .call()
                .chatClientResponse();
        assertThatThrownBy(() -> ask.apply(LedgerAdvisor.of(agent))).hasMessageContaining("leavingToolsToTheHost");

        ChatClientResponse response = ask.apply(LedgerAdvisor.of(agent).leavingToolsToTheHost());
        var call =
                response.chatResponse().getResult().getOutput().getToolCalls().get(0);
        String session = (String) response.context().get(LedgerAdvisor.SESSION);
        assertThat(GatedTool.of(agent, session, tool(call.name())).call(call.arguments()))
                .contains("not_in_policy");
        assertThat(tools.ran).isEmpty();
    }

    @Test
    void aMessageBeforeTheStartOfAReplyThatTheHostWroteIsRegistered() {
        LedgerAdvisor advisor = LedgerAdvisor.of(agent);
        say(advisor, "c", "hello", false);
        ChatClient.create(model)
                .prompt()
                .messages(new UserMessage("and then?"), new AssistantMessage("Dear Ana,"))
                .advisors(advisor)
                .advisors(spec -> spec.param(ChatMemory.CONVERSATION_ID, "c").param(LedgerAdvisor.SUBJECT, "ana"))
                .call()
                .content();
        assertThat(channels()).containsExactly("conversation", "user", "assistant", "user", "assistant");
    }

    @Test
    void aTurnThatOnlyBringsAToolsResultRecallsByTheUsersLastMessage() {
        remember("The invoice was paid");
        admin.call(new Extract("ana", "ticket", List.of(Write.note("Likes sailing"))));
        LedgerAdvisor advisor = LedgerAdvisor.of(agent).recalling(1);
        say(advisor, "c", "my invoice", false);
        var result = new ToolResponseMessage.ToolResponse("call_1", "look_up", "found");
        ChatClient.create(model)
                .prompt()
                .messages(history.get("c"))
                .messages(
                        ToolResponseMessage.builder().responses(List.of(result)).build())
                .advisors(advisor)
                .advisors(spec -> spec.param(ChatMemory.CONVERSATION_ID, "c").param(LedgerAdvisor.SUBJECT, "ana"))
                .call()
                .content();
        assertThat(endpoint.prompts.get(1)).contains("was paid").doesNotContain("sailing");
        assertThat(channels()).contains("tool:look_up");
    }

    @Test
    void aConversationWhoseLinkAnIncidentTookIsCompromisedAfterARestartToo() {
        say(LedgerAdvisor.of(agent), "c", "hello", false);
        admin.call(new OpenIncident(Json.STRICT.readValue("{\"subject\":\"ana\"}", Roots.class), "Poison", false));
        assertRefused(RefusalCode.SESSION_COMPROMISED, () -> say(LedgerAdvisor.of(agent), "c", "and now?", false));
    }

    @Test
    void anApprovalOutlastsAnOutageAndASuspension() {
        AtomicBoolean down = new AtomicBoolean();
        admin.call(new SetPolicy(Policy.parse("{\"actions\":{\"send_email\":{\"approval\":\"always\"}}}")));
        GatedTool gated =
                GatedTool.of(unless(down), agent.call(OpenSession.of("ana")).id(), tool("send_email"));
        assertThat(gated.call("{\"to\":\"a\"}")).contains("must approve");
        admin.call(new ReviewAction(lastAction().id(), Verdict.APPROVE));

        down.set(true);
        assertRefused(RefusalCode.UNAVAILABLE, () -> gated.call("{\"to\":\"a\"}"));
        down.set(false);
        admin.call(new Suspend(Suspendable.ACTION, "send_email", "A test"));
        assertThat(gated.call("{\"to\":\"a\"}")).contains("suspended");
        admin.call(new Resume(Suspendable.ACTION, "send_email"));

        assertThat(gated.call("{\"to\":\"a\"}")).contains("sent");
        assertThat(gated.call("{\"to\":\"a\"}")).contains("must approve");
        assertThat(tools.ran).hasSize(1);
    }

    private ToolCallback tool(String name) {
        return Stream.of(ToolCallbacks.from(tools))
                .filter(tool -> tool.getToolDefinition().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private Ledger unless(AtomicBoolean down) {
        return new Ledger() {
            @Override
            public <R> R call(Call<R> call) {
                if (down.get()) {
                    throw RefusalCode.UNAVAILABLE.because("down");
                }
                return agent.call(call);
            }
        };
    }

    private String say(LedgerAdvisor advisor, String conversation, String text, boolean streaming, Advisor... more) {
        var request = ChatClient.create(model)
                .prompt(text)
                .tools(tools)
                .advisors(MessageChatMemoryAdvisor.builder(history).build(), advisor)
                .advisors(more)
                .advisors(spec ->
                        spec.param(ChatMemory.CONVERSATION_ID, conversation).param(LedgerAdvisor.SUBJECT, "ana"));
        return streaming
                ? request.stream().content().collect(Collectors.joining()).block(Duration.ofMinutes(1))
                : request.call().content();
    }

    private void remember(String note) {
        admin.call(RegisterSource.of("ticket", "A customer's ticket"));
        admin.call(new Extract("ana", "ticket", List.of(Write.note(note))));
    }

    private void quarantine() {
        admin.call(new OpenIncident(Roots.of(Items.ofSources("ticket")), "Poison", false));
    }

    private List<String> channels() {
        return admin.call(new ListSources("ana", null, null)).sources().stream()
                .map(ListSources.SourceSummary::channel)
                .toList();
    }

    private ActionSummary lastAction() {
        return admin.call(Json.STRICT.readValue("{}", ListActions.class))
                .actions()
                .get(0);
    }

    private static void assertRefused(RefusalCode code, ThrowingCallable request) {
        assertThatThrownBy(request).isInstanceOfSatisfying(LedgerException.class, refusal -> assertThat(refusal.code())
                .isEqualTo(code));
    }
}
