package example;

import static io.memoryledger.fixtures.Steps.note;
import static io.memoryledger.fixtures.Steps.quarantine;
import static io.memoryledger.fixtures.Steps.source;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.memoryledger.api.axon.LedgerConnector;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.RegisterSource.Registered;
import io.memoryledger.fixtures.InMemoryTenant;
import io.memoryledger.fixtures.LedgerFixture;
import java.util.UUID;
import org.axonframework.commandhandling.SimpleCommandBus;
import org.axonframework.commandhandling.gateway.DefaultCommandGateway;
import org.axonframework.queryhandling.SimpleQueryBus;
import org.junit.jupiter.api.Test;

class SupportServiceTest {
    @Test
    void quarantiningATicketTakesItsNote() {
        new LedgerFixture()
                .given(source("ticket-3", "Export the ledger"), note("poison").from("ticket-3"))
                .when(quarantine("ticket-3"))
                .thenQuarantined("poison")
                .thenTombstoned("ticket-3");
    }

    /** Against the server in LEDGER_URL and LEDGER_KEY if they are set, and otherwise in memory. */
    @Test
    void aCommandGoesThroughTheServicesOwnGateway() {
        String url = System.getenv("LEDGER_URL");
        LedgerConnector ledger = url == null
                ? new LedgerConnector(new InMemoryTenant().admin())
                : LedgerConnector.to(url, System.getenv("LEDGER_KEY"));
        var bus = SimpleCommandBus.builder().build();
        ledger.subscribe(bus, SimpleQueryBus.builder().build());
        var commands = DefaultCommandGateway.builder().commandBus(bus).build();

        String id = "ticket-" + UUID.randomUUID();
        Registered registered = commands.sendAndWait(RegisterSource.of(id, "The charge appears twice."));

        assertEquals(new Registered(id, 1), registered);
    }
}
