package io.memoryledger.core.write;

import io.memoryledger.api.Call;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.AddReply;
import io.memoryledger.api.command.Extract;
import io.memoryledger.api.command.ImportNotes;
import io.memoryledger.api.command.OpenContext;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.Remember;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.event.CaptureEvent.WriteRefused;
import io.memoryledger.api.event.Event;
import io.memoryledger.core.decision.WithheldException;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.TenantState;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which refusals are history: those of a well-formed, permitted write or registration. */
public final class RefusedWrites {
    private static final Set<RefusalCode> NOT_BY_THE_RULES = EnumSet.of(
            RefusalCode.INVALID_REQUEST,
            RefusalCode.TOO_LARGE,
            RefusalCode.UNAUTHENTICATED,
            RefusalCode.FORBIDDEN,
            RefusalCode.NOT_FOUND,
            RefusalCode.UNAVAILABLE);

    private RefusedWrites() {}

    public static Optional<Event> eventFor(TenantState state, Call<?> command, LedgerException refusal) {
        if (NOT_BY_THE_RULES.contains(refusal.code())) {
            return Optional.empty();
        }
        String session = null;
        String source;
        if (command instanceof RegisterSource register) {
            session = register.producedBy();
            source = register.id();
        } else if (command instanceof ImportNotes notes && !notes.dryRun()) {
            source = notes.source();
        } else if (command instanceof Extract extract) {
            source = known(state, extract.source());
        } else if (command instanceof WriteMemory write) {
            session = write.session();
            source = known(state, write.write().source());
        } else if (command instanceof Remember remember) {
            source = known(state, remember.write().source());
        } else if (command instanceof AddMessages || command instanceof OpenContext || command instanceof AddReply) {
            source = null;
        } else if (command instanceof WriteMemories writes) {
            session = writes.session();
            source = null;
        } else {
            return Optional.empty();
        }
        List<String> incidents = refusal instanceof WithheldException held ? held.incidents() : List.of();
        return Optional.of(new WriteRefused(
                refusal.code(),
                Optional.ofNullable(session)
                        .flatMap(state::session)
                        .map(Session::id)
                        .orElse(null),
                source,
                incidents));
    }

    /** An id that a model made up is its own text, which no event may hold. */
    private static @Nullable String known(TenantState state, @Nullable String source) {
        return source != null && state.source(source).isPresent() ? source : null;
    }
}
