package io.memoryledger.projections.recall;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the index knows of a memory. Its status is not here: that is asked of the ledger during each search.
 *
 * @param ordinal its place in the tenant's order of writing
 * @param sequence of the event that wrote it
 * @param workspace whether every subject may recall it
 * @param message the source of which it is one passage among several, if it was captured
 * @param date as {@code MemoryDate} has it
 * @param vouched whether it is verified or approved
 */
record IndexedMemory(
        int ordinal,
        long sequence,
        String id,
        String subject,
        boolean workspace,
        String session,
        @Nullable String message,
        String kind,
        List<String> tags,
        Instant date,
        boolean vouched,
        String text) {}
