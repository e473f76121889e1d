package io.memoryledger.core.decision;

import io.memoryledger.api.Call;
import io.memoryledger.api.Correlation;
import io.memoryledger.api.event.RecordedEvent;
import org.jspecify.annotations.Nullable;

/**
 * A command with the identity that authentication established.
 *
 * @param actor a key's id, or {@link RecordedEvent#OPERATOR}
 * @param correlation stored with its events, and read by no rule
 * @param <R> the reply
 */
public record Submission<R>(
        String actor,
        Call<R> command,
        SearchResults searchResults,
        @Nullable Correlation correlation) {
    public Submission(String actor, Call<R> command, SearchResults searchResults) {
        this(actor, command, searchResults, null);
    }

    public Submission<R> with(@Nullable Correlation ids) {
        return new Submission<>(actor, command, searchResults, ids);
    }
}
