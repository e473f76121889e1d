package io.memoryledger.core.decision;

import io.memoryledger.api.Call;
import io.memoryledger.api.event.RecordedEvent;

/**
 * A command with the identity that authentication established.
 *
 * @param actor a key's id, or {@link RecordedEvent#OPERATOR}
 * @param <R> the reply
 */
public record Submission<R>(String actor, Call<R> command, SearchResults searchResults) {}
