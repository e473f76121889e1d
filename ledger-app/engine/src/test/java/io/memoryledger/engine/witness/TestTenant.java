package io.memoryledger.engine.witness;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.VerifierKey;
import io.memoryledger.api.query.GetCheckpoint;
import io.memoryledger.api.query.GetMemory;
import io.memoryledger.api.query.GetVerifierKey;
import io.memoryledger.api.query.ListEvents;
import java.util.List;
import java.util.stream.IntStream;

/** One tenant, in the words that these tests need. */
public record TestTenant(Ledger ledger) implements Ledger {
    public static final String SUBJECT = "ana";

    @Override
    public <R> R call(Call<R> call) {
        return ledger.call(call);
    }

    public String session() {
        return call(OpenSession.of(SUBJECT)).id();
    }

    public String write(String session, Write write) {
        return call(new WriteMemory(session, write)).id();
    }

    public String note(String text) {
        return write(session(), Write.note(text));
    }

    public void notes(int count) {
        for (int done = 0; done < count; done += 1_000) {
            call(new WriteMemories(
                    session(),
                    IntStream.range(done, Math.min(count, done + 1_000))
                            .mapToObj(number -> Write.note("note " + number))
                            .toList()));
        }
    }

    /** Registers a source, and returns a session that has read it. */
    public String reading(String source, String text) {
        call(RegisterSource.of(source, text));
        String session = session();
        call(new ReadSource(session, source));
        return session;
    }

    public String quarantine(Items items) {
        return call(new OpenIncident(Roots.of(items), "a drill", false)).id();
    }

    public void erase(Items items) {
        call(new Erase(items, null, "asked for", false, true));
    }

    public Status status(String memory) {
        return call(new GetMemory(memory, null)).status();
    }

    public List<String> recalled() {
        return call(Recall.of(session(), null).atMost(200)).memories().stream()
                .map(Memory::text)
                .toList();
    }

    public VerifierKey verifier() {
        return VerifierKey.parse(call(new GetVerifierKey()).strip());
    }

    public Checkpoint checkpoint() {
        return Checkpoint.verify(call(new GetCheckpoint()), verifier());
    }

    public List<ListEvents.Entry> events(long from) {
        return call(new ListEvents(from, 1_000)).events();
    }

    /** Null if it is accepted. */
    public RefusalCode refusal(Call<?> call) {
        try {
            call(call);
            return null;
        } catch (LedgerException refusal) {
            return refusal.code();
        }
    }
}
