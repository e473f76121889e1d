package io.memoryledger.server.node;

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
record Notes(Ledger ledger) {
    static final String SUBJECT = "ana";

    String session() {
        return ledger.call(OpenSession.of(SUBJECT)).id();
    }

    Memory write(String text) {
        return ledger.call(new WriteMemory(session(), Write.note(text)));
    }

    /** The texts that a new session recalls, newest first. */
    List<String> recalled() {
        return ledger.call(Recall.of(session(), null).atMost(200)).memories().stream()
                .map(Memory::text)
                .toList();
    }

    static RefusalCode refusalOf(Runnable call) {
        try {
            call.run();
        } catch (LedgerException refusal) {
            return refusal.code();
        }
        throw new AssertionError("expected a refusal");
    }
}
