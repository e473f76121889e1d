package io.memoryledger.projections.recall;

import java.time.Instant;
import java.util.List;

/**
 * What the index knows of a memory. Its status is not here: that is asked of the ledger during each search.
 *
 * @param ordinal its place in the tenant's order of writing
 * @param sequence of the event that wrote it
 * @param workspace whether every subject may recall it
 */
record IndexedMemory(
        int ordinal,
        long sequence,
        String id,
        String subject,
        boolean workspace,
        String session,
        String kind,
        List<String> tags,
        Instant writtenAt,
        String text) {}
