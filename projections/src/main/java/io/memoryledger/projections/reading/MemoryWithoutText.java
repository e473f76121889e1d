package io.memoryledger.projections.reading;

import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Trust;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.MemoryViews;
import io.memoryledger.projections.TenantData;
import java.time.Instant;
import java.util.List;

/** A memory as the state has it, whose text is added once the read lock is given back. */
public record MemoryWithoutText(int ordinal, int row, Memory memory) {
    public static MemoryWithoutText of(StoredMemory memory, Instant now) {
        return new MemoryWithoutText(memory.ordinal(), memory.row(), MemoryViews.whole(memory, null, now));
    }

    public static ItemTexts texts(TenantData tenant, List<MemoryWithoutText> memories) {
        return ItemTexts.of(tenant, memories.stream().mapToInt(MemoryWithoutText::ordinal));
    }

    public static List<Memory> with(ItemTexts texts, List<MemoryWithoutText> memories) {
        return memories.stream().map(memory -> memory.with(texts)).toList();
    }

    public Memory with(ItemTexts texts) {
        return with(texts, memory.trust());
    }

    /** With the trust that it had at some other time. */
    public Memory with(ItemTexts texts, Trust trust) {
        if (!(texts.content(ordinal).orElse(null) instanceof Content.OfMemory content)) {
            return memory;
        }
        // Of another subject's memory, a session is shown neither the subject nor these.
        boolean whole = memory.subject() != null;
        return new Memory(
                memory.id(),
                memory.kind(),
                content.text(),
                memory.key(),
                content.value(),
                memory.status(),
                trust,
                memory.scope(),
                memory.subject(),
                memory.sources(),
                memory.parents(),
                memory.supersedes(),
                memory.session(),
                memory.writer(),
                memory.writtenAt(),
                memory.expiresAt(),
                content.tags(),
                memory.transform(),
                whole ? content.claimedOrigin() : null,
                content.claimedAt(),
                whole ? content.metadata() : null,
                whole ? content.conversation() : null,
                whole ? content.passage() : null,
                null,
                memory.trustedOrigin());
    }
}
