package io.memoryledger.server.imports;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a file turned out to be. */
enum ImportFormat {
    MEM0("mem0 memories"),
    MCP_GRAPH("an MCP knowledge graph"),
    LEDGER_EXPORT("a ledger export"),
    CHATGPT("ChatGPT's conversations"),
    CLAUDE("Claude's conversations"),
    LETTA("a Letta agent file"),
    MARKDOWN("Markdown"),
    /** No entry from which to tell. */
    EMPTY("empty");

    /** Completes the sentence "The file is in ...". */
    static final String NONE_OF_THEM = Stream.of(values())
            .filter(format -> format != EMPTY)
            .map(ImportFormat::description)
            .collect(Collectors.joining(", ", "none of the formats that are read: ", ""));

    private final String description;

    ImportFormat(String description) {
        this.description = description;
    }

    /** Completes the sentence "The file is ...". */
    String description() {
        return description;
    }
}
