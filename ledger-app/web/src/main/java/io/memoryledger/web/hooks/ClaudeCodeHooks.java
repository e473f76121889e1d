package io.memoryledger.web.hooks;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.AddMessages.MessageStatus;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.model.Message;
import io.memoryledger.core.input.Limits;
import io.memoryledger.web.request.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Answers Claude Code's hook events. A failure is answered too, since an error status would let the agent go on. */
public record ClaudeCodeHooks(
        Ledger ledger, Limits limits, @Nullable String subject) {
    public static final String PATH = "/hooks/claude-code";

    /** The field of a {@code SessionStart} event that lists the sessions in its transcript. */
    public static final String EARLIER_SESSIONS = "earlier_sessions";

    static final String READ_POISON = "this session has read something that is quarantined (session_compromised),"
            + " so no tool runs in it. Start a new one with /clear.";

    private static final Set<String> TYPED_BY_THE_USER = Set.of("user", "sdk");

    /** Claude Code puts a file that a prompt names in this way into the context, with no tool call. */
    private static final Pattern MENTION = Pattern.compile("(?<!\\S)@(\"[^\"]++\"|\\S++)");

    private static final int MOST_MENTIONS = 100;

    /** Refuses only what names no event. */
    public JsonNode answer(JsonNode json) {
        HookEvent event = new HookEvent(json);
        HookReply reply = new HookReply(event.name());
        try {
            handle(event, reply);
        } catch (RuntimeException failure) {
            Problem problem = Problem.of(failure);
            failClosed(event, reply, problem.code().wire() + ": " + problem.detail());
        }
        return reply.json();
    }

    static boolean anyWithheld(AddMessages.Added added) {
        return added.messages().stream().anyMatch(message -> message.status() == MessageStatus.WITHHELD);
    }

    private void handle(HookEvent event, HookReply reply) {
        HookConversation conversation = new HookConversation(ledger, limits, subject, event.conversation());
        ToolHooks tool = new ToolHooks(conversation, event, reply);
        switch (event.name()) {
            case "SessionStart" -> start(conversation, event);
            case "UserPromptSubmit" -> prompt(conversation, event, reply);
            case "PreToolUse" -> tool.before();
            case "PostToolUse" -> tool.after();
            case "PostToolUseFailure" -> tool.afterFailure();
            case "Stop", "SubagentStop" -> said(conversation, event.text("last_assistant_message"));
            case "PostCompact" -> said(conversation, event.text("compact_summary"));
            default -> {}
        }
    }

    private static void failClosed(HookEvent event, HookReply reply, String cause) {
        switch (event.name()) {
            case "PreToolUse" -> reply.deny("the gate could not decide (" + cause + ").");
            case "UserPromptSubmit" -> reply.blockPrompt("the prompt could not be recorded (" + cause + ").");
            case "Stop", "SubagentStop", "PostCompact" ->
                reply.tellUser("the reply could not be recorded (" + cause + ").");
            default -> {
                reply.stop("what the agent read could not be recorded (" + cause + ").");
                if (event.json().has("tool_response")
                        && event.json().has("tool_input")
                        && event.text("tool_name").isPresent()) {
                    reply.replaceOutput(new ToolOutput(event).withheld());
                }
            }
        }
    }

    /** Part of a transcript may be from a time without the hooks, so going on from one counts as untrusted. */
    private static void start(HookConversation conversation, HookEvent event) {
        if (event.text("source").filter(Set.of("resume", "fork")::contains).isEmpty()) {
            return;
        }
        event.json()
                .path(EARLIER_SESSIONS)
                .forEach(session -> conversation.continueFrom(HookEvent.conversationOf(session.asString(""))));
        conversation.add(
                unread(conversation, "transcript", event.text("transcript_path").orElse(null)));
    }

    private static void prompt(HookConversation conversation, HookEvent event, HookReply reply) {
        Optional<String> prompt = event.text("prompt");
        // Searching first keeps the prompt from recalling itself.
        prompt.ifPresent(text -> recall(conversation, text, reply));
        List<Message> messages = new ArrayList<>();
        event.json()
                .path("attachments")
                .forEach(file -> messages.addAll(unread(
                        conversation, "attachment", file.path("file_path").stringValue(null))));
        MENTION.matcher(prompt.orElse(""))
                .results()
                .limit(MOST_MENTIONS)
                .forEach(file -> messages.addAll(unread(conversation, "mention", file.group(1))));
        boolean byUser = event.text("agent_id").isEmpty()
                && TYPED_BY_THE_USER.contains(event.text("source").orElse("user"));
        prompt.ifPresent(text -> messages.addAll(conversation.messages(
                text, byUser ? Message::user : said -> Message.tool("automatic_prompt", said), null)));
        if (!messages.isEmpty() && anyWithheld(conversation.add(messages))) {
            reply.blockPrompt(READ_POISON);
        }
    }

    /** A search that is refused shows the model nothing, so the prompt can go on. */
    private static void recall(HookConversation conversation, String prompt, HookReply reply) {
        try {
            Search.Found found = conversation.search(prompt);
            if (!found.memories().isEmpty()) {
                reply.addContext(found.context());
            }
            if (found.compromised()) {
                reply.tellUser(READ_POISON);
            }
        } catch (LedgerException refusal) {
            reply.tellUser("nothing was recalled (" + refusal.code().wire() + ").");
        }
    }

    private static void said(HookConversation conversation, Optional<String> text) {
        text.ifPresent(words -> conversation.add(conversation.messages(words, Message::assistant, null)));
    }

    /** Stands for something that the model is given and the hook is not. */
    private static List<Message> unread(HookConversation conversation, String kind, @Nullable String origin) {
        return conversation.messages("", text -> Message.tool(kind, text), origin);
    }
}
