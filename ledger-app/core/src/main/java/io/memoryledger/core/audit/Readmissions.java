package io.memoryledger.core.audit;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.ReadmitSubject;
import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.Source;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import java.util.List;

/** Lifts the tombstones that erasure left on the sources of a subject who has come back. */
public final class Readmissions {
    private Readmissions() {}

    public static Acceptance<ReadmitSubject.Readmitted> readmit(CommandContext context, ReadmitSubject command) {
        TenantState state = context.state();
        if (!state.subjects().knows(command.subject())) {
            throw Lookup.missing("subject", command.subject());
        }
        if (!state.pastErasures().include(command.subject())) {
            throw RefusalCode.CONFLICT.because("the subject '" + command.subject() + "' was never erased");
        }
        List<String> sources = state.sourcesOf(command.subject()).stream()
                .filter(Source::erased)
                .map(Source::id)
                .toList();
        if (!sources.isEmpty()) {
            context.append(
                    new Content.OfText(command.reason()),
                    commitment -> new AuditEvent.SubjectReadmitted(command.subject(), sources, commitment));
        }
        return Acceptance.of(new ReadmitSubject.Readmitted(sources));
    }
}
