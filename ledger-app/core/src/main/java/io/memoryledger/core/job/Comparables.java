package io.memoryledger.core.job;

import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Contents;
import io.memoryledger.core.content.MemoryLabels;
import io.memoryledger.core.decision.SearchRequest;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredJob;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.LedgerView;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The memories that a job's notes are compared with: those captured for the same subject, from the same channel, with
 * the same tags and metadata. So no page's text can steer what happens to the user's words, or replace them.
 */
public final class Comparables {
    private static final int PROPOSALS = 20;

    private final JobMessage message;
    private final Contents contents;
    private final Instant now;

    Comparables(JobMessage message, Contents contents, Instant now) {
        this.message = message;
        this.contents = contents;
        this.now = now;
    }

    /** Empty if no memory may be shown to the model for this job. */
    public static Optional<Comparables> of(LedgerView view, String job) {
        return StoredJob.find(view.state(), job)
                .filter(known -> !view.state().suspended(Suspendable.RECALL).containsKey(known.subject()))
                .filter(known -> !known.source().withheld())
                .flatMap(known -> JobMessage.of(known, view.contents()))
                .map(message -> new Comparables(message, view.contents(), view.now()));
    }

    public SearchRequest searchFor(String note) {
        return new SearchRequest(
                message.job().subject(),
                note,
                PROPOSALS,
                List.of(Kind.QUOTE, Kind.NOTE),
                MemoryLabels.of(message.asked().tags(), message.asked().metadata()),
                null,
                null,
                true,
                Set.of());
    }

    /** Empty unless it is one of them. */
    public Optional<Content.OfMemory> contentOf(StoredMemory memory) {
        boolean sameChannel = memory.derivedFrom().stream()
                .allMatch(parent -> parent instanceof SourceRevision source
                        && Objects.equals(
                                source.channel(), message.job().source().channel()));
        if (!sameChannel || !memory.subject().equals(message.job().subject()) || memory.status(now) != Status.ACTIVE) {
            return Optional.empty();
        }
        return contents.of(memory)
                .filter(content -> content.passage() != null
                        && Objects.equals(
                                content.passage().name(),
                                message.asked().passage().name())
                        && Set.copyOf(MemoryLabels.of(content.tags(), content.metadata()))
                                .equals(Set.copyOf(MemoryLabels.of(
                                        message.asked().tags(), message.asked().metadata()))));
    }
}
