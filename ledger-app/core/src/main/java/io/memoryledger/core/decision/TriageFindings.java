package io.memoryledger.core.decision;

import io.memoryledger.api.model.TriageMethod;
import it.unimi.dsi.fastutil.ints.IntSet;

/**
 * What triage found before its command was queued. Both sets are of items' ordinals.
 *
 * @param roots those whose text, and whose derivatives' text, the suspects were compared with
 */
public record TriageFindings(TriageMethod method, IntSet roots, IntSet noTrace) {}
