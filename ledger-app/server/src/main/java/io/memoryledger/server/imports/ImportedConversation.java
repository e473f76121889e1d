package io.memoryledger.server.imports;

import io.memoryledger.api.BlankText;
import io.memoryledger.api.Limit;
import io.memoryledger.api.model.Message;
import io.memoryledger.core.input.TextPieces;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A conversation from a file, cut to what {@code add} takes. A long one goes on in parts. Each part is a conversation
 * of its own and is always sent whole, which is how the ledger knows it again.
 */
final class ImportedConversation {
    /** A part's quotes must stay under the limit on the memories of one call. */
    private static final int USER_BYTES = 48 << 10;

    private static final int PART_CHARACTERS = 1 << 20;
    private static final int PART_MESSAGES = 1_000;
    private static final int NAME_BYTES = 256;

    private final String name;
    private final long line;
    private final List<List<Message>> parts = new ArrayList<>();
    private int characters;
    private int userCharacters;

    ImportedConversation(String name, long line) {
        this.name = TextPieces.of(name, NAME_BYTES).get(0);
        this.line = line;
    }

    /** Of the first part, and of those after it. */
    String nameOf(int part) {
        return part == 0 ? name : name + "/" + (part + 1);
    }

    long line() {
        return line;
    }

    List<List<Message>> parts() {
        return parts;
    }

    void user(String text, @Nullable Instant at) {
        add(text, USER_BYTES, Message::user, at);
    }

    void assistant(String text, @Nullable Instant at) {
        add(text, Limit.SOURCE_BYTES.byDefault(), Message::assistant, at);
    }

    /** Anything that neither of the two said: a tool's result or a file. */
    void read(@Nullable String tool, String text, @Nullable String origin, @Nullable Instant at) {
        String channel =
                tool == null ? "unknown" : TextPieces.of(tool, NAME_BYTES).get(0);
        add(
                BlankText.is(text) ? "[no text]" : text,
                Limit.SOURCE_BYTES.byDefault(),
                piece -> origin == null
                        ? Message.tool(channel, piece)
                        : Message.tool(channel, piece)
                                .from(TextPieces.of(origin, Limit.REASON_BYTES.byDefault())
                                        .get(0)),
                at);
    }

    /** The text of a string, or of a list of parts that have a {@code text}. */
    static String textOf(JsonNode content) {
        return content.isArray()
                ? content.valueStream()
                        .map(ImportedConversation::textOf)
                        .filter(text -> !text.isEmpty())
                        .collect(Collectors.joining("\n\n"))
                : (content.isObject() ? content.path("text") : content)
                        .stringValueOpt()
                        .orElse("");
    }

    private void add(String text, int mostBytes, Function<String, Message> ofText, @Nullable Instant at) {
        for (String piece : TextPieces.of(text, mostBytes)) {
            if (BlankText.is(piece)) {
                continue;
            }
            int byUser = mostBytes == USER_BYTES ? piece.length() : 0;
            if (parts.isEmpty()
                    || parts.get(parts.size() - 1).size() == PART_MESSAGES
                    || characters + piece.length() > PART_CHARACTERS
                    || userCharacters + byUser > USER_BYTES) {
                parts.add(new ArrayList<>());
                characters = 0;
                userCharacters = 0;
            }
            Message message = ofText.apply(piece);
            parts.get(parts.size() - 1).add(at == null ? message : message.saidAt(at));
            characters += piece.length();
            userCharacters += byUser;
        }
    }
}
