package io.memoryledger.api.model;

import org.jspecify.annotations.Nullable;

/**
 * Whose verdict a triage is.
 *
 * @param version raised whenever the same texts could get another finding
 * @param embeddings the model that compared meanings; absent if only words were compared
 */
public record TriageMethod(int version, @Nullable String embeddings) {}
