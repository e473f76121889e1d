package io.memoryledger.server.imports;

import java.util.List;
import java.util.SortedMap;

/**
 * What one pass over a file found.
 *
 * @param format told from the file's shape
 * @param notes how many notes it gives
 * @param messages how many its conversations have
 * @param skipped how many entries give none: blank ones, and those that a warning explains
 * @param users the number of notes for each user named; notes that name none are not in it
 * @param warnings what to tell the person importing; they quote nothing from the file
 * @param digest hex SHA-256 over the notes in order, which layout and line numbers do not affect
 */
record ImportSummary(
        ImportFormat format,
        long notes,
        long messages,
        long skipped,
        SortedMap<String, Long> users,
        List<String> warnings,
        String digest) {}
