package io.memoryledger.core.write;

import io.memoryledger.api.command.Extract;
import io.memoryledger.api.command.Remember;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.event.CaptureEvent.Purpose;
import io.memoryledger.api.event.CaptureEvent.SessionClosed;
import io.memoryledger.api.event.CaptureEvent.SessionOpened;
import io.memoryledger.api.event.CaptureEvent.SourceRead;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Memories;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.access.Suspensions;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.session.Sessions;
import io.memoryledger.core.source.Sources;
import io.memoryledger.core.source.Tombstones;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The three ways to write: one memory, a batch, and an extraction. */
public final class Writes {
    private Writes() {}

    public static Acceptance<Memory> one(CommandContext context, WriteMemory command) {
        WriteValidator.check(command.write(), "", context.limits());
        WriteBatch batch = inSession(context, command.session());
        batch.add(command.write());
        return batch.acceptance(memories -> memories.get(0));
    }

    /** The checks that need no session, so that a conversation is not started for a write that is malformed. */
    public static void checkShape(CommandContext context, Remember command) {
        WriteValidator.check(command.write(), "write.", context.limits());
    }

    public static Acceptance<Memory> inConversation(CommandContext context, Session session, Remember command) {
        WriteBatch batch = new WriteBatch(
                context, new WritingSession.Running(session), Hasher.canonical(session.id(), command.metadata()));
        batch.add(
                command.write(),
                WriteValidator.contentOf(command.write()).madeIn(command.conversation(), command.metadata()));
        return batch.acceptance(memories -> memories.get(0));
    }

    public static Acceptance<Memories> many(CommandContext context, WriteMemories command) {
        WriteValidator.checkAll(command.memories(), "memories", context.limits());
        WriteBatch batch = inSession(context, command.session());
        batch.addAll(command.memories());
        return batch.acceptance(Memories::new);
    }

    public static Acceptance<Memories> extract(CommandContext context, Extract command) {
        String subject = Access.requiredSubjectOf(context.key(), command.subject());
        List<Write> writes = command.memories().stream()
                .map(write -> write.source() == null ? write.from(command.source()) : write)
                .toList();
        WriteValidator.checkAll(writes, "memories", context.limits());
        Suspensions.refuseSuspendedWriter(context);
        int newest = context.state()
                .source(command.source())
                .map(source -> source.newest().number())
                .orElse(0);
        Digest call = context.hasher().ofExtraction(context.key().id(), subject, command.source(), newest, writes);
        List<StoredMemory> earlier = writes.stream()
                .flatMap(write -> context.state().writtenAs(context.hasher().ofWrite(call.toString(), write)))
                .toList();
        if (earlier.isEmpty()) {
            writes.forEach(write -> WriteBatch.checkKind(context.state(), write.kind()));
        }
        SourceRevision read = Sources.readable(context.state(), subject, command.source());
        refuseRetryOfWithheld(context, earlier);
        String session = context.newId("ses");
        // What a retry writes again is exposed to what the last attempt wrote, as it was the first time.
        Optional<Session> attempt =
                earlier.stream().max(Comparator.comparingInt(Item::ordinal)).map(StoredMemory::session);
        WriteBatch batch =
                new WriteBatch(context, new WritingSession.Extractor(session, subject, read, attempt), call.toString());
        boolean retry = writes.stream().allMatch(batch::isRetry);
        if (!retry) {
            context.append(new SessionOpened(
                    session,
                    subject,
                    Purpose.EXTRACTION,
                    List.of(),
                    attempt.map(Session::id).stream().toList()));
            context.append(new SourceRead(session, read.id(), read.number()));
        }
        batch.addAll(writes);
        if (!retry) {
            context.append(new SessionClosed(session));
        }
        return batch.acceptance(Memories::new);
    }

    /** A retry is the same session again, so it must not bring back under a new id what that session had withheld. */
    private static void refuseRetryOfWithheld(CommandContext context, List<StoredMemory> earlier) {
        List<StoredMemory> withheld = earlier.stream().filter(Item::withheld).toList();
        withheld.forEach(memory ->
                Tombstones.refuseCopy(context.state(), memory.fingerprint().orElse(null)));
        withheld.forEach(memory -> Sessions.refuseIfCompromised(memory.session()));
    }

    private static WriteBatch inSession(CommandContext context, String session) {
        Suspensions.refuseSuspendedWriter(context);
        return new WriteBatch(
                context, new WritingSession.Running(Sessions.usable(context.state(), context.key(), session)), session);
    }
}
