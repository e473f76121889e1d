package io.memoryledger.api.axon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.RevokeKey;
import io.memoryledger.api.model.Id;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.query.GetPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.axonframework.commandhandling.AsynchronousCommandBus;
import org.axonframework.commandhandling.CommandBus;
import org.axonframework.commandhandling.CommandExecutionException;
import org.axonframework.commandhandling.CommandMessage;
import org.axonframework.commandhandling.GenericCommandMessage;
import org.axonframework.commandhandling.SimpleCommandBus;
import org.axonframework.commandhandling.gateway.CommandGateway;
import org.axonframework.commandhandling.gateway.DefaultCommandGateway;
import org.axonframework.common.Registration;
import org.axonframework.disruptor.commandhandling.DisruptorCommandBus;
import org.axonframework.messaging.HandlerExecutionException;
import org.axonframework.messaging.MessageHandler;
import org.axonframework.queryhandling.DefaultQueryGateway;
import org.axonframework.queryhandling.QueryBus;
import org.axonframework.queryhandling.SimpleQueryBus;
import org.junit.jupiter.api.Test;

class LedgerConnectorTest {
    private final List<Call<?>> received = new CopyOnWriteArrayList<>();
    private final QueryBus queries = SimpleQueryBus.builder().build();
    private final Ledger ledger = new Ledger() {
        @Override
        @SuppressWarnings("unchecked")
        public <R> R call(Call<R> call) {
            received.add(call);
            if (call instanceof OpenSession) {
                return (R) new Id("ses_1");
            }
            throw RefusalCode.FORBIDDEN.because("needs: admin");
        }
    };

    @Test
    void resultsAndRefusalsAreTypedOnEveryLocalBus() {
        var asynchronous = AsynchronousCommandBus.builder().build();
        var disruptor = DisruptorCommandBus.builder().coolingDownPeriod(1).build();
        try {
            for (CommandBus bus : List.of(SimpleCommandBus.builder().build(), asynchronous, disruptor)) {
                CommandGateway commands = connect(bus);
                assertThat(commands.<Id>sendAndWait(OpenSession.of("ana"))).isEqualTo(new Id("ses_1"));
                assertThatThrownBy(() -> commands.sendAndWait(new RevokeKey("k")))
                        .satisfies(LedgerConnectorTest::isForbidden);
            }
        } finally {
            asynchronous.shutdown();
            disruptor.stop();
        }
    }

    @Test
    void aQuerysRefusalIsFoundInsideItsFuture() {
        connect(SimpleCommandBus.builder().build());
        var answer = DefaultQueryGateway.builder().queryBus(queries).build().query(new GetPolicy(), Policy.class);
        assertThatThrownBy(answer::join).satisfies(LedgerConnectorTest::isForbidden);
    }

    @Test
    void aRefusalSurvivesABusThatKeepsOnlyAnExceptionsDetails() {
        CommandGateway commands = connect(SimpleCommandBus.builder().build());
        assertThatThrownBy(() -> commands.sendAndWait(new RevokeKey("k")))
                .satisfies(thrown -> isForbidden(new CommandExecutionException(
                        "remote",
                        null,
                        HandlerExecutionException.resolveDetails(thrown).orElseThrow())));
    }

    @Test
    void applicationsShareNoHandlerNameAndAHandlerTakesOnlyItsOwnType() {
        List<String> names = new ArrayList<>();
        CommandBus bus = new SimpleCommandBus(SimpleCommandBus.builder()) {
            @Override
            public Registration subscribe(String name, MessageHandler<? super CommandMessage<?>> handler) {
                names.add(name);
                return super.subscribe(name, handler);
            }
        };
        new LedgerConnector(ledger).subscribe(bus, queries).cancel();
        int second = names.size();
        CommandGateway commands = connect(bus);
        assertThat(names).doesNotHaveDuplicates().doesNotContain(OpenSession.class.getName());

        var mislabelled =
                new GenericCommandMessage<>(GenericCommandMessage.asCommandMessage("not a call"), names.get(second));
        assertThatThrownBy(() -> commands.sendAndWait(mislabelled)).hasMessageContaining("the payload is not a");
        assertThat(received).isEmpty();
    }

    @Test
    void withTwoConnectorsOnOneBusNoCallIsSentWithEitherKey() {
        CommandBus bus = SimpleCommandBus.builder().build();
        connect(bus);
        CommandGateway commands = connect(bus);
        assertThatThrownBy(() -> commands.sendAndWait(OpenSession.of("ana"))).hasMessageContaining("Two ledger");
        var gateway = DefaultQueryGateway.builder().queryBus(queries).build();
        assertThatThrownBy(() -> gateway.query(new GetPolicy(), Policy.class).join())
                .hasMessageContaining("Two ledger");
        assertThat(received).isEmpty();
    }

    private CommandGateway connect(CommandBus bus) {
        new LedgerConnector(ledger).subscribe(bus, queries);
        return DefaultCommandGateway.builder().commandBus(bus).build();
    }

    private static void isForbidden(Throwable failure) {
        LedgerException refusal = LedgerConnector.refusalIn(failure).orElseThrow();
        assertThat(refusal.code()).isEqualTo(RefusalCode.FORBIDDEN);
        assertThat(refusal.detail()).isEqualTo("needs: admin");
    }
}
