package io.memoryledger.projections.recall;

import java.time.Instant;
import java.util.List;

/**
 * What the index knows of a memory. Its status is not here: that is asked of the ledger during each search.
 *
 * @param ordinal its place in the tenant's order of writing
 * @param workspace whether every subject may recall it
 */
public record IndexedMemory(
        int ordinal,
        String id,
        String subject,
        boolean workspace,
        String session,
        String kind,
        List<String> tags,
        Instant writtenAt,
        String text) {

    IndexedMemory inWorkspace(boolean workspace) {
        return new IndexedMemory(ordinal, id, subject, workspace, session, kind, tags, writtenAt, text);
    }
}
