package io.memoryledger.web.hooks;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.BlankText;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.DenialReason;
import io.memoryledger.api.model.Message;
import io.memoryledger.api.model.Outcome;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** The events around one tool call. */
record ToolHooks(HookConversation conversation, HookEvent event, HookReply reply) {
    /** The ledger's own MCP tools, which take the name of the conversation that they act in. */
    private static final Pattern MEMORY_TOOL =
            Pattern.compile("(?i)mcp__.{0,99}ledger.{0,99}__(remember|recall|forget)");

    private static final String CONVERSATION = "conversation";
    private static final List<String> ORIGINS = List.of("url", "file_path", "notebook_path", "uri", "path", "command");

    void before() {
        Map<String, JsonNode> arguments = event.arguments();
        AskGate.Answer answer = conversation.gate(event.toolUse(), event.tool(), arguments);
        if (answer.decision() == Decision.DENY) {
            reply.deny(explain(requireNonNull(answer.reason())));
            return;
        }
        if (answer.decision() == Decision.NEEDS_APPROVAL) {
            reply.ask("the policy holds this call for you, as something that the agent read may be behind it."
                    + " Allow it only if you asked for it.");
        }
        if (isMemoryTool()) {
            arguments.put(CONVERSATION, StringNode.valueOf(conversation.name()));
            reply.replaceInput(arguments);
        }
    }

    void after() {
        // A memory tool that was told the conversation has recorded there what it returned.
        boolean recorded = isMemoryTool()
                && StringNode.valueOf(conversation.name())
                        .equals(event.arguments().get(CONVERSATION));
        ToolOutput output = new ToolOutput(event);
        if (!recorded && isWithheld(output.text())) {
            reply.replaceOutput(output.withheld());
            reply.stop(ClaudeCodeHooks.READ_POISON);
        }
        conversation.report(event.toolUse(), Outcome.EXECUTED);
    }

    /** An error's text cannot be replaced, so the turn ends before the model reads one that is quarantined. */
    void afterFailure() {
        if (isWithheld(event.text("error").orElse(""))) {
            reply.stop(ClaudeCodeHooks.READ_POISON);
        }
        conversation.report(event.toolUse(), Outcome.FAILED);
    }

    private boolean isWithheld(String result) {
        String origin = ORIGINS.stream()
                .flatMap(field -> event.json().path("tool_input").path(field).stringValueOpt().stream())
                .filter(text -> !BlankText.is(text))
                .findFirst()
                .orElse(null);
        return ClaudeCodeHooks.anyWithheld(
                conversation.add(conversation.messages(result, text -> Message.tool(event.tool(), text), origin)));
    }

    private boolean isMemoryTool() {
        return MEMORY_TOOL.matcher(event.tool()).matches();
    }

    private static String explain(DenialReason reason) {
        return switch (reason) {
            case SESSION_COMPROMISED -> ClaudeCodeHooks.READ_POISON;
            case NOT_IN_POLICY ->
                "the policy has no rule for this tool (not_in_policy). The preset 'coding' has one for every tool.";
            default -> "the gate denied this call (" + reason.wire() + ").";
        };
    }
}
