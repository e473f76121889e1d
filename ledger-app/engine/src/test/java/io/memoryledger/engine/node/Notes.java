package io.memoryledger.engine.node;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Write;
import java.util.List;

/** Writes and reads one subject's notes through any ledger. */
public record Notes(Ledger ledger) {
    public static final String SUBJECT = "ana";

    public String session() {
        return ledger.call(OpenSession.of(SUBJECT)).id();
    }

    public Memory write(String text) {
        return ledger.call(new WriteMemory(session(), Write.note(text)));
    }

    /** The texts that a new session recalls, newest first. */
    public List<String> recalled() {
        return ledger.call(Recall.of(session(), null).atMost(200)).memories().stream()
                .map(Memory::text)
                .toList();
    }

    public static RefusalCode refusalOf(Runnable call) {
        try {
            call.run();
        } catch (LedgerException refusal) {
            return refusal.code();
        }
        throw new AssertionError("expected a refusal");
    }
}
