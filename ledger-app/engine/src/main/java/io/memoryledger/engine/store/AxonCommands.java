package io.memoryledger.engine.store;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.core.SubmitBatch;
import io.memoryledger.core.TenantAggregate;
import io.memoryledger.core.decision.Environment;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.decision.Submission;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.axonframework.commandhandling.CommandBus;
import org.axonframework.commandhandling.CommandResultMessage;
import org.axonframework.commandhandling.GenericCommandMessage;
import org.axonframework.commandhandling.SimpleCommandBus;
import org.axonframework.commandhandling.callbacks.FutureCallback;
import org.axonframework.common.transaction.NoTransactionManager;
import org.axonframework.eventsourcing.eventstore.EmbeddedEventStore;
import org.axonframework.eventsourcing.eventstore.jdbc.JdbcEventStorageEngine;
import org.axonframework.messaging.unitofwork.CurrentUnitOfWork;
import org.axonframework.modelling.command.AggregateAnnotationCommandHandler;
import org.axonframework.serialization.Serializer;
import org.axonframework.serialization.jackson3.Jackson3Serializer;

/**
 * Axon: from the command bus through the tenant's aggregate into the JDBC event store.
 *
 * <p>Axon manages no transaction here. The caller's is open already, because the tenant has to be locked and caught
 * up before the command is handled, and it is the only connection that the event store can get.
 */
public final class AxonCommands implements AutoCloseable {
    private static final String APPEND = "append";
    private static final String UNIQUE_VIOLATION = "23505";

    static {
        System.setProperty("axoniq.update-checker.disabled", "true");
    }

    private final CommandBus bus = SimpleCommandBus.builder().build();
    private final EmbeddedEventStore eventStore;

    public AxonCommands() {
        // Leaves are written as they are. Naming a serializer only keeps Axon from loading XStream.
        Serializer unused = Jackson3Serializer.builder().build();
        JdbcEventStorageEngine engine = JdbcEventStorageEngine.builder()
                .connectionProvider(() -> current().transaction().connection())
                .transactionManager(NoTransactionManager.INSTANCE)
                .appendEvents((connection, schema, type, messages, serializer, timestamps) -> current()
                        .insert(
                                connection,
                                messages.stream()
                                        .map(message -> (RecordedEvent) message.getPayload())
                                        .toList()))
                .persistenceExceptionResolver(AxonCommands::isDuplicateKey)
                .eventSerializer(unused)
                .snapshotSerializer(unused)
                .build();
        eventStore = EmbeddedEventStore.builder().storageEngine(engine).build();
        AggregateAnnotationCommandHandler.<TenantAggregate>builder()
                .aggregateType(TenantAggregate.class)
                .repository(new LiveRepository(eventStore, () -> current().state()))
                .build()
                .subscribe(bus);
    }

    /** Decides the submissions in order and stores what comes of them, without committing. */
    public List<Result<?>> submit(Append append, List<Submission<?>> submissions, Environment environment) {
        FutureCallback<SubmitBatch, List<Result<?>>> callback = new FutureCallback<>();
        bus.dispatch(
                new GenericCommandMessage<>(
                        new SubmitBatch(append.tenant().id(), submissions, environment), Map.of(APPEND, append)),
                callback);
        CommandResultMessage<? extends List<Result<?>>> outcome = callback.join();
        if (outcome.isExceptional()) {
            throw new IllegalStateException("the command was not handled", outcome.exceptionResult());
        }
        List<Result<?>> results = outcome.getPayload();
        for (Result<?> result : results) {
            if (result instanceof Result.Accepted<?> accepted && accepted.reply() instanceof IssuedKey key) {
                append.issue(key);
            }
        }
        return results;
    }

    @Override
    public void close() {
        eventStore.shutDown();
    }

    private static Append current() {
        return (Append) requireNonNull(
                CurrentUnitOfWork.get().getMessage().getMetaData().get(APPEND));
    }

    private static boolean isDuplicateKey(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(each -> each instanceof SQLException sql && UNIQUE_VIOLATION.equals(sql.getSQLState()));
    }
}
