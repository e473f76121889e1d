package io.memoryledger.server.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.Command;
import io.memoryledger.api.model.IssuedKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;

/** The clients' side of one tenant's history: every command, with the answer that it got in the end. */
final class SentCommands {
    static final Duration TIMEOUT = Duration.ofMinutes(5);

    private final IssuedKey tenant;
    private final Map<String, SentCommand> sent = new ConcurrentHashMap<>();
    private final AtomicInteger unavailable = new AtomicInteger();

    SentCommands(IssuedKey tenant) {
        this.tenant = tenant;
    }

    /** Sends a command again for as long as the ledger is unavailable. Empty if it is refused. */
    <R> Optional<R> send(Function<String, Ledger> connect, Command<R> command) {
        AtomicInteger attempts = new AtomicInteger();
        List<R> accepted = new ArrayList<>();
        Supplier<Object> attempt = () -> {
            attempts.incrementAndGet();
            try {
                accepted.add(connect.apply(tenant.key()).call(command));
                return accepted.get(0);
            } catch (LedgerException refusal) {
                unavailable.addAndGet(refusal.code() == RefusalCode.UNAVAILABLE ? 1 : 0);
                return refusal.code();
            }
        };
        Object reply = attempt.get();
        if (reply == RefusalCode.UNAVAILABLE) {
            reply = await().dontCatchUncaughtExceptions()
                    .pollInSameThread()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(200))
                    .atMost(TIMEOUT)
                    .until(attempt::get, answer -> answer != RefusalCode.UNAVAILABLE);
        }
        assertThat(sent.put(EventCauses.of(command), new SentCommand(command, reply, attempts.get())))
                .as("a command with the same mark")
                .isNull();
        return accepted.stream().findFirst();
    }

    /** Sends a command that must not be refused. */
    <R> R accepted(Function<String, Ledger> connect, Command<R> command) {
        return send(connect, command)
                .orElseThrow(() -> new AssertionError("Refused: " + sent.get(EventCauses.of(command))));
    }

    IssuedKey tenant() {
        return tenant;
    }

    Map<String, SentCommand> sent() {
        return Collections.unmodifiableMap(sent);
    }

    /** How many attempts were answered 503, or not at all. */
    int unavailable() {
        return unavailable.get();
    }
}
