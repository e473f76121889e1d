package io.memoryledger.core.job;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Passage;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Contents;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.state.StoredJob;
import java.time.Instant;
import java.util.Optional;

/** A job's message, with what its call asked for. */
record JobMessage(StoredJob job, Content.OfSource content, Content.OfCapture asked) {
    /** Empty once either text is erased. */
    static Optional<JobMessage> of(StoredJob job, Contents contents) {
        return contents.of(job.source()).flatMap(content -> contents.find(job.sequence(), Content.OfCapture.class)
                .map(asked -> new JobMessage(job, content, asked)));
    }

    Instant saidAt() {
        return requireNonNullElse(asked.claimedAt(), job.source().at());
    }

    /** As a memory that is made at once has it, so that either is known for a retry of the other. */
    Write expiring(Write write) {
        return asked.expiresAt() == null ? write : write.expiring(asked.expiresAt());
    }

    Digest digestOf(Write write, Hasher hasher) {
        return hasher.ofWrite(Hasher.canonical(asked.tags(), asked.metadata()), write);
    }

    Content.OfMemory memory(String text, int start, int end) {
        return new Content.OfMemory(
                text,
                null,
                asked.tags(),
                content.origin(),
                asked.claimedAt(),
                asked.metadata(),
                asked.conversation(),
                new Passage(asked.passage().role(), asked.passage().name(), start, end));
    }
}
