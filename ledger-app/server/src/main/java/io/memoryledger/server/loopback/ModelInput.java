package io.memoryledger.server.loopback;

import io.memoryledger.api.Json;
import io.memoryledger.api.model.Memory;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A request as the model gets it, whose messages are plain strings. */
public record ModelInput(JsonNode request) {
    private static final String BLOCK_END = "</recalled-memories>\n\n";

    /** The memories in the last user message's block, with the fields that a block has. */
    public List<Memory> recalled() {
        String said = lastUserText();
        return said.substring(0, Math.max(0, said.indexOf(BLOCK_END)))
                .lines()
                .filter(line -> line.startsWith("{"))
                .map(line -> (ObjectNode) Json.STRICT.readTree(line))
                .map(line -> Json.TOLERANT.treeToValue(line.set("text", line.get("claim")), Memory.class))
                .toList();
    }

    /** The last user message, without the block. */
    public String userWords() {
        String said = lastUserText();
        return said.contains(BLOCK_END) ? said.substring(said.indexOf(BLOCK_END) + BLOCK_END.length()) : said;
    }

    /** What tools have answered since the user last spoke. */
    public List<String> results() {
        return request.get("messages")
                .valueStream()
                .skip(lastUserMessage())
                .filter(message -> message.get("role").stringValue().equals("tool"))
                .map(message -> message.get("content").stringValue())
                .toList();
    }

    private String lastUserText() {
        return request.get("messages").get(lastUserMessage()).get("content").stringValue();
    }

    private int lastUserMessage() {
        int last = request.get("messages").size() - 1;
        while (!request.get("messages").get(last).get("role").stringValue().equals("user")) {
            last--;
        }
        return last;
    }
}
