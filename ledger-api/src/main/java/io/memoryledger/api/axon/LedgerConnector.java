package io.memoryledger.api.axon;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.api.command.Command;
import io.memoryledger.api.query.Query;
import io.memoryledger.api.routes.Endpoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.axonframework.commandhandling.CommandBus;
import org.axonframework.commandhandling.CommandExecutionException;
import org.axonframework.commandhandling.CommandMessage;
import org.axonframework.commandhandling.GenericCommandMessage;
import org.axonframework.common.Registration;
import org.axonframework.eventhandling.TrackedEventMessage;
import org.axonframework.messaging.HandlerExecutionException;
import org.axonframework.messaging.Message;
import org.axonframework.messaging.StreamableMessageSource;
import org.axonframework.queryhandling.GenericQueryMessage;
import org.axonframework.queryhandling.GenericSubscriptionQueryMessage;
import org.axonframework.queryhandling.QueryBus;
import org.axonframework.queryhandling.QueryMessage;
import org.axonframework.queryhandling.StreamingQueryMessage;
import org.axonframework.queryhandling.SubscriptionQueryMessage;

/**
 * Handles the ledger's commands and queries on an application's own buses, by sending them on with one key. Of a
 * message's metadata, only its correlation and trace ids leave the application.
 *
 * <p>The handlers are subscribed under names that only this connector uses, and calls are renamed as they are
 * dispatched. So on a bus that several applications share, no call is ever sent with another application's key.
 */
public final class LedgerConnector {
    private static final String REFUSAL = "memory-ledger:";

    private final Ledger ledger;
    private final String suffix = "@" + UUID.randomUUID();

    /** Connects through any ledger, such as a tuned client or the test kit's. */
    public LedgerConnector(Ledger ledger) {
        this.ledger = ledger;
        // Axon reports its use to its vendor unless told not to. An application that has chosen is left alone.
        System.getProperties().putIfAbsent("axoniq.update-checker.disabled", "true");
    }

    /** Connects to a server. */
    public static LedgerConnector to(String url, String key) {
        return new LedgerConnector(LedgerClient.of(url, key));
    }

    /**
     * The tenant's events, in order, for a tracking or pooled event processor. The key needs {@code audit}. Each
     * payload is one of the records in {@code io.memoryledger.api.event}, and the metadata {@code actor} is the id of
     * the key that caused it. It has the {@code correlationId} and {@code traceId} of its command, if any. An event that this release does not know stops the processor, since it could be a
     * quarantine.
     */
    public StreamableMessageSource<TrackedEventMessage<?>> events() {
        return events(Duration.ofMillis(250));
    }

    /** The same, with the pause between requests once the processor has caught up. */
    public StreamableMessageSource<TrackedEventMessage<?>> events(Duration pollInterval) {
        if (pollInterval.isNegative() || pollInterval.isZero()) {
            throw new IllegalArgumentException("The interval must be positive");
        }
        return new LedgerEventSource(ledger, pollInterval);
    }

    /** Subscribes to the buses until the registration is cancelled. {@link LedgerModule} does this at start-up. */
    public Registration subscribe(CommandBus commands, QueryBus queries) {
        SubscriptionUpdates updates = new SubscriptionUpdates(ledger, queries.queryUpdateEmitter(), this::isOurs);
        List<Registration> all = new ArrayList<>(List.of(updates));
        all.add(commands.registerDispatchInterceptor(batch -> (index, command) -> renamed(command)));
        all.add(queries.registerDispatchInterceptor(batch -> (index, query) -> renamed(query)));
        for (Endpoint endpoint : Endpoint.ALL) {
            String name = endpoint.type().getName() + suffix;
            all.add(
                    Command.class.isAssignableFrom(endpoint.type())
                            ? commands.subscribe(name, command -> forward(endpoint, command))
                            : queries.subscribe(name, endpoint.reply(), query -> answer(endpoint, query, updates)));
        }
        return () -> all.stream().map(Registration::cancel).reduce(true, Boolean::logicalAnd);
    }

    /** The refusal behind a gateway's failure, also where a future has wrapped it or a bus has serialized it. */
    public static Optional<LedgerException> refusalIn(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof LedgerException refusal) {
                return Optional.of(refusal);
            }
        }
        return HandlerExecutionException.resolveDetails(failure)
                .map(Object::toString)
                .filter(details -> details.startsWith(REFUSAL))
                .map(details -> details.split(":", 3))
                .map(parts -> RefusalCode.valueOf(parts[1]).because(parts[2]));
    }

    private <C> CommandMessage<C> renamed(CommandMessage<C> command) {
        return Command.class.isAssignableFrom(command.getPayloadType())
                ? new GenericCommandMessage<>(command, nameFor(command, command.getCommandName()))
                : command;
    }

    private <Q, R> QueryMessage<Q, R> renamed(QueryMessage<Q, R> query) {
        if (query instanceof StreamingQueryMessage || !Query.class.isAssignableFrom(query.getPayloadType())) {
            return query;
        }
        String name = nameFor(query, query.getQueryName());
        return query instanceof SubscriptionQueryMessage<Q, R, ?> subscription
                ? new GenericSubscriptionQueryMessage<>(
                        query, name, query.getResponseType(), subscription.getUpdateResponseType())
                : new GenericQueryMessage<>(query, name, query.getResponseType());
    }

    /** A local bus registers a subscription before it is renamed. */
    private boolean isOurs(SubscriptionQueryMessage<?, ?, ?> subscription) {
        String type = subscription.getPayloadType().getName();
        String name = subscription.getQueryName();
        return Query.class.isAssignableFrom(subscription.getPayloadType())
                && (name.equals(type) || name.equals(type + suffix));
    }

    private Object answer(Endpoint endpoint, Message<?> query, SubscriptionUpdates updates) {
        Object answer = forward(endpoint, query);
        if (query instanceof SubscriptionQueryMessage) {
            updates.answered(query, answer);
        }
        return answer;
    }

    /** Of two connectors on one bus, the later would otherwise take every call and send it with its own key. */
    private String nameFor(Message<?> call, String present) {
        String type = call.getPayloadType().getName();
        if (present.startsWith(type + "@") && !present.equals(type + suffix)) {
            throw new IllegalStateException("Two ledger connectors are subscribed to this bus, so it is not known"
                    + " whose key to use; subscribe one, and call the other's Ledger directly");
        }
        return type + suffix;
    }

    private Object forward(Endpoint endpoint, Message<?> message) {
        try {
            // Axon deserializes a payload only when it is asked for, so its type is checked first.
            if (message.getPayloadType() != endpoint.type()) {
                throw RefusalCode.INVALID_REQUEST.because(
                        "the payload is not a " + endpoint.type().getSimpleName());
            }
            return ledger.withCorrelation(MessageIds.of(message))
                    .call(endpoint.type().cast(message.getPayload()));
        } catch (LedgerException e) {
            // A distributed bus keeps nothing of an exception but the details that it finds among its causes.
            String details = REFUSAL + e.code().name() + ":" + e.detail();
            throw new LedgerException(e.code(), e.detail(), new CommandExecutionException(e.detail(), e, details));
        }
    }
}
