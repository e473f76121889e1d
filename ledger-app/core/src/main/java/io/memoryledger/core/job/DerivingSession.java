package io.memoryledger.core.job;

import io.memoryledger.api.event.CaptureEvent;
import io.memoryledger.api.event.ConversationEvent;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.write.MemoryDraft;
import java.util.ArrayList;
import java.util.List;

/** Drafts memories that derive from all that the model was shown, and so are exposed to nothing else. */
final class DerivingSession {
    private final CommandContext context;
    private final String subject;
    private final List<SourceRevision> sources;
    private final List<StoredMemory> parents;
    private final String id;
    private final List<String> made = new ArrayList<>();

    DerivingSession(CommandContext context, String subject, List<SourceRevision> sources, List<StoredMemory> parents) {
        this.context = context;
        this.subject = subject;
        this.sources = sources;
        this.parents = parents;
        id = context.newId("ses");
    }

    /** An incident can take this as its root, to hold all that one model wrote. */
    static String transformOf(String model) {
        return "model:" + model;
    }

    /** Gives the new memory's id. */
    String write(Write write, Content.OfMemory content, Digest digest) {
        if (made.isEmpty()) {
            open();
        }
        String memory = context.newId("mem");
        MemoryDraft draft = new MemoryDraft(
                write,
                sources.isEmpty() ? null : sources.get(0).ref(),
                parents,
                write.kind() == Kind.PROCEDURE,
                context.hasher().fingerprint(content.text()),
                digest);
        context.append(content, commitment -> draft.event(memory, id, List.of(), context.hasher(), commitment));
        made.add(memory);
        return memory;
    }

    /** Gives the ids of the memories that it made. With none, it leaves no event. */
    List<String> close() {
        if (!made.isEmpty()) {
            context.append(new CaptureEvent.SessionClosed(id));
        }
        return List.copyOf(made);
    }

    private void open() {
        context.append(
                new CaptureEvent.SessionOpened(id, subject, CaptureEvent.Purpose.DERIVATION, List.of(), List.of()));
        sources.forEach(source -> context.append(new CaptureEvent.SourceRead(id, source.id(), source.number())));
        if (!parents.isEmpty()) {
            context.append(new ConversationEvent.ItemsSeen(
                    id, new ItemRefs(parents.stream().map(StoredMemory::id).toList(), List.of())));
        }
    }
}
