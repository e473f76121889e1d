package io.memoryledger.web.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class TransfersTest {
    private static final int MIB = 1 << 20;
    private static final Sender ACME = new Sender(true, "acme");
    private static final Sender BEACON = new Sender(true, "beacon");

    private final AtomicLong now = new AtomicLong();
    private final Transfers transfers = new Transfers(4 * MIB, 10, now::get);
    private final List<Sender> disconnected = new ArrayList<>();

    @Test
    void whenRoomRunsOutTheSenderWhoHoldsTheMostGivesWay() {
        fillRoom(ACME);

        assertThat(waiting(ACME).hold(MIB)).isFalse();
        assertThat(waiting(ACME).hold(Transfers.SMALL)).isTrue();
        assertThat(disconnected).isEmpty();

        assertThat(waiting(BEACON).hold(MIB)).isTrue();
        assertThat(disconnected).containsExactly(ACME);
    }

    @Test
    void aStalledTransferGivesWayToItsOwnSendersNext() {
        fillRoom(ACME);
        now.addAndGet(Transfers.STALLED_AFTER.toNanos() + 1);

        assertThat(waiting(ACME).hold(MIB)).isTrue();
        assertThat(disconnected).containsExactly(ACME);
    }

    @Test
    void pastTheMostConnectionsTheSenderWithTheMostLosesOne() {
        waiting(ACME);
        for (int i = 0; i < 30; i++) {
            waiting(Sender.UNKNOWN);
        }
        waiting(BEACON);

        assertThat(disconnected).hasSize(22).containsOnly(Sender.UNKNOWN);
    }

    private void fillRoom(Sender sender) {
        for (int i = 0; i < 5; i++) {
            assertThat(waiting(sender).hold(MIB)).isTrue();
        }
    }

    private Transfers.Transfer waiting(Sender sender) {
        Transfers.Transfer transfer = transfers.begin(() -> sender, () -> disconnected.add(sender));
        transfer.waitForClient();
        return transfer;
    }
}
