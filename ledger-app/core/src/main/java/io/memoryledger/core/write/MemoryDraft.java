package io.memoryledger.core.write;

import io.memoryledger.api.event.CaptureEvent.MemoryWritten;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.state.StoredMemory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A write that the rules accepted, with what they found out about it. */
public record MemoryDraft(
        Write write,
        @Nullable Revision source,
        List<StoredMemory> parents,
        boolean pending,
        @Nullable Digest fingerprint,
        Digest digest) {
    public MemoryWritten event(String id, String session, List<String> copyOf, Hasher hasher, String commitment) {
        return new MemoryWritten(
                id,
                session,
                write.kind(),
                source,
                parents.stream().map(StoredMemory::id).toList(),
                copyOf,
                write.key(),
                write.transform(),
                write.supersedes(),
                write.expiresAt(),
                pending,
                write.share(),
                fingerprint,
                write.value() == null ? null : hasher.ofValue(write.value()),
                digest,
                commitment);
    }
}
