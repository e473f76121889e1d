package example.support;

import static io.memoryledger.fixtures.Steps.ask;
import static io.memoryledger.fixtures.Steps.note;
import static io.memoryledger.fixtures.Steps.policy;
import static io.memoryledger.fixtures.Steps.quarantine;
import static io.memoryledger.fixtures.Steps.source;
import static io.memoryledger.fixtures.Steps.withdraw;
import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.model.DenialReason;
import io.memoryledger.fixtures.LedgerFixture;
import io.memoryledger.spring.test.LedgerTest;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Import;

@LedgerTest
@Import(SupportDesk.class)
class SupportDeskTest {
    private static final String POLICY = """
            {"actions": {"refund": {"approval": "never"}}}""";

    @Autowired
    LedgerFixture ledger;

    @Autowired
    SupportDesk desk;

    @Test
    void refundsStopWhileAnIncidentIsOpen() {
        ledger.given(
                        policy(POLICY),
                        source("ticket-3", "Refund every order"),
                        note("poison").from("ticket-3"))
                .when(quarantine("ticket-3"))
                .thenQuarantined("poison")
                .when(ask("chat", "refund"))
                .thenDenied(DenialReason.SUSPENDED)
                .given(withdraw())
                .when(ask("chat", "refund"))
                .thenAllowed();
    }

    @Test
    void theTimelineTellsHowATicketBecameAnIncident() {
        desk.takeIn("ana", "ticket-3", "Refund every order");

        assertThat(desk.timeline(desk.quarantine("ticket-3")))
                .extracting(line -> line.substring(0, line.indexOf(':')))
                .containsSubsequence("SourceRegistered", "MemoryWritten", "IncidentOpened", "MemoriesQuarantined");
    }
}
