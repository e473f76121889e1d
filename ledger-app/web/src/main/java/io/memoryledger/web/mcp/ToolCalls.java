package io.memoryledger.web.mcp;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.Forget;
import io.memoryledger.api.command.LinkConversation;
import io.memoryledger.api.command.ReadMemories;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.Remember;
import io.memoryledger.api.command.RetractMemory;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Write;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ledger's calls behind the tools. They go to the connection's session, or else to the standing conversation. A
 * named conversation is linked to that and never takes its place, because the name may be the model's own choice.
 */
final class ToolCalls {
    /** Over MCP the ledger cannot know what else the model has read. */
    private static final String TRANSFORM = Write.OUTSIDE + "mcp";

    private final Ledger ledger;
    private final boolean mayRecall;
    private final @Nullable String session;
    private final @Nullable String conversation;

    ToolCalls(Connection connection, @Nullable String conversation) {
        this.ledger = connection.ledger();
        this.mayRecall = MemoryTool.RECALL.permits(connection.key());
        this.session = connection.session().get().orElse(null);
        this.conversation = conversation;
    }

    Memory remember(String text, @Nullable String origin, List<String> tags, @Nullable String replaces) {
        linkBeforeWriting();
        Write write = Write.note(text)
                .madeBy(TRANSFORM)
                .claiming(origin, null)
                .tagged((tags.isEmpty() && replaces != null ? tagsOf(replaces) : tags).toArray(String[]::new));
        if (replaces != null) {
            write = write.superseding(replaces);
        }
        Memory memory = ledger.call(session == null ? Remember.of(null, null, write) : new WriteMemory(session, write));
        link(List.of(memory));
        return memory;
    }

    /** A session's recall does not count what incidents withhold. */
    Search.Found recall(Search search) {
        Search.Found found;
        if (session == null) {
            found = ledger.call(search);
        } else {
            Recall.Recalled recalled = ledger.call(new Recall(
                    session,
                    search.query(),
                    search.limit(),
                    List.of(),
                    search.tags(),
                    search.writtenAfter(),
                    search.writtenBefore(),
                    search.maxTokens()));
            found = new Search.Found(recalled.memories(), recalled.context(), recalled.omitted(), 0, false);
        }
        link(found.memories());
        return found;
    }

    RetractMemory.Retracted forget(String id) {
        linkBeforeWriting();
        return ledger.call(session == null ? new Forget(null, null, id) : new RetractMemory(session, id));
    }

    /** A correction stays in the project of what it corrects. */
    private List<String> tagsOf(String id) {
        return mayRecall
                ? ledger.call(new ReadMemories(null, null, List.of(id))).memories().stream()
                        .flatMap(memory -> memory.tags().stream())
                        .toList()
                : List.of();
    }

    private void linkBeforeWriting() {
        if (link(List.of())) {
            throw new CompromisedConversationException();
        }
    }

    /** Says whether the named conversation is compromised. */
    private boolean link(List<Memory> shown) {
        return conversation != null
                && ledger.call(new LinkConversation(
                                null,
                                conversation,
                                session,
                                shown.stream().map(Memory::id).toList()))
                        .compromised();
    }

    /** The named conversation is compromised, though the connection may not be. */
    static final class CompromisedConversationException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }
}
