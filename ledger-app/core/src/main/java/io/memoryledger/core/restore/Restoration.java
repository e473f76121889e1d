package io.memoryledger.core.restore;

import io.memoryledger.api.event.AccessEvent.KeyRevoked;
import io.memoryledger.api.event.AccessEvent.TenantCreated;
import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.CaptureEvent;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.event.SequenceRange;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.core.Decider;
import io.memoryledger.core.access.Keys;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.TenantState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The events that a restore itself appends.
 *
 * @param append stores an event, and folds it into the decider's state before it returns
 */
public record Restoration(Decider decider, Consumer<RecordedEvent> append) {
    /** Goes on under a new log. A tenant of which no event is left is created first. */
    public void startLog(String previousOrigin, @Nullable Long lostEvents, List<SequenceRange> lostText) {
        decider.asOperator(
                context -> {
                    String log = context.newId("log");
                    if (context.state().size() == 0) {
                        context.append(new TenantCreated(log));
                    }
                    context.append(new AuditEvent.LedgerRestored(log, previousOrigin, lostEvents, lostText));
                },
                append);
    }

    /** Where events are lost, nobody knows what an open session has seen or done since. */
    public void closeSessions() {
        TenantState state = decider.state();
        decider.asOperator(
                context -> state.keys().stream()
                        .flatMap(key -> state.sessionsOpenedBy(key.id()).stream())
                        .filter(session -> !session.closed())
                        .forEach(session -> context.append(new CaptureEvent.SessionClosed(session.id()))),
                append);
    }

    /** Revokes the keys whose secrets can no longer be checked, and gives their ids. */
    public List<String> revokeKeysOtherThan(Set<String> kept) {
        List<String> lost = decider.state().keys().stream()
                .filter(key -> !key.revoked() && !kept.contains(key.id()))
                .map(Key::id)
                .toList();
        decider.asOperator(context -> lost.forEach(id -> context.append(new KeyRevoked(id))), append);
        return lost;
    }

    /** Gives a new key if none with {@code admin} and no expiry is left. */
    public Optional<IssuedKey> ensureAdmin() {
        List<IssuedKey> issued = new ArrayList<>();
        if (decider.state().keys().stream().noneMatch(Key::lastingAdmin)) {
            decider.asOperator(context -> issued.add(Keys.issueAdmin(context)), append);
        }
        return issued.stream().findFirst();
    }
}
