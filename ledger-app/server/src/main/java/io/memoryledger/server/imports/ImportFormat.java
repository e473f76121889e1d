package io.memoryledger.server.imports;

/** What a file turned out to be. */
enum ImportFormat {
    MEM0("mem0 memories"),
    MCP_GRAPH("an MCP knowledge graph"),
    LEDGER_EXPORT("a ledger export"),
    MARKDOWN("Markdown"),
    /** No entry from which to tell. */
    EMPTY("empty");

    private final String description;

    ImportFormat(String description) {
        this.description = description;
    }

    /** Completes the sentence "The file is ...". */
    String description() {
        return description;
    }
}
