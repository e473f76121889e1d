package io.memoryledger.core.write;

import io.memoryledger.api.command.Extract;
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

    public static Acceptance<Memory> one(CommandContext turn, WriteMemory command) {
        WriteValidator.check(command.write(), "", turn.limits());
        WriteBatch batch = inSession(turn, command.session());
        batch.add(command.write());
        return batch.ruling(memories -> memories.get(0));
    }

    public static Acceptance<Memories> many(CommandContext turn, WriteMemories command) {
        WriteValidator.checkAll(command.memories(), "memories", turn.limits());
        WriteBatch batch = inSession(turn, command.session());
        batch.addAll(command.memories());
        return batch.ruling(Memories::new);
    }

    public static Acceptance<Memories> extract(CommandContext turn, Extract command) {
        String subject = Access.requiredSubjectOf(turn.key(), command.subject());
        List<Write> writes = command.memories().stream()
                .map(write -> write.source() == null ? write.from(command.source()) : write)
                .toList();
        WriteValidator.checkAll(writes, "memories", turn.limits());
        Suspensions.refuseSuspendedWriter(turn);
        int newest = turn.state()
                .source(command.source())
                .map(source -> source.newest().number())
                .orElse(0);
        Digest call = turn.hasher().ofExtraction(turn.key().id(), subject, command.source(), newest, writes);
        List<StoredMemory> earlier = writes.stream()
                .flatMap(write -> turn.state().writtenAs(turn.hasher().ofWrite(call.toString(), write)))
                .toList();
        if (earlier.isEmpty()) {
            writes.forEach(write -> WriteBatch.checkKind(turn.state(), write.kind()));
        }
        SourceRevision read = Sources.readable(turn.state(), subject, command.source());
        refuseRetryOfWithheld(turn, earlier);
        String session = turn.newId("ses");
        // What a retry writes again is exposed to what the last attempt wrote, as it was the first time.
        Optional<Session> attempt =
                earlier.stream().max(Comparator.comparingInt(Item::ordinal)).map(StoredMemory::session);
        WriteBatch batch =
                new WriteBatch(turn, new WritingSession.Extractor(session, subject, read, attempt), call.toString());
        boolean retry = writes.stream().allMatch(batch::isRetry);
        if (!retry) {
            turn.append(new SessionOpened(
                    session,
                    subject,
                    Purpose.EXTRACTION,
                    List.of(),
                    attempt.map(Session::id).stream().toList()));
            turn.append(new SourceRead(session, read.id(), read.number()));
        }
        batch.addAll(writes);
        if (!retry) {
            turn.append(new SessionClosed(session));
        }
        return batch.ruling(Memories::new);
    }

    /** A retry is the same session again, so it must not bring back under a new id what that session had withheld. */
    private static void refuseRetryOfWithheld(CommandContext turn, List<StoredMemory> earlier) {
        List<StoredMemory> withheld = earlier.stream().filter(Item::withheld).toList();
        withheld.forEach(memory ->
                Tombstones.refuseCopy(turn.state(), memory.fingerprint().orElse(null)));
        withheld.forEach(memory -> Sessions.refuseIfCompromised(memory.session()));
    }

    private static WriteBatch inSession(CommandContext turn, String session) {
        Suspensions.refuseSuspendedWriter(turn);
        return new WriteBatch(
                turn, new WritingSession.Running(Sessions.usable(turn.state(), turn.key(), session)), session);
    }
}
