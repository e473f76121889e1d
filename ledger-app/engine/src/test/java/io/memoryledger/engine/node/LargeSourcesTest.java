package io.memoryledger.engine.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.query.Trace;
import io.memoryledger.core.incident.RetestPlan;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargeSourcesTest extends NodeTestBase {
    private static final int SOURCES = 8;

    /** Its one large claim may read 4 MiB at once, which is half of the sources. */
    private final ReplyMemoryBudget room = new ReplyMemoryBudget(24 << 20);

    @Test
    void aSearchMissesNoneAndHoldsOnlyAFewAtATime() {
        List<String> ids = IntStream.range(0, SOURCES)
                .mapToObj(i -> ledger.call(RegisterSource.of("page-" + i, i + " ".repeat(1_000_000) + "marker-7"))
                        .id())
                .toList();

        try (ReplyMemoryBudget.Claim unused = room.open()) {
            int[] retested = tenant().read(
                            view -> RetestPlan.carriers(view.state(), view.contents(), "marker-7", 0, SOURCES)
                                    .toIntArray());
            assertThat(retested)
                    .containsExactly(IntStream.rangeClosed(1, SOURCES).toArray());
            assertThat(ledger.call(Trace.ofText("marker-7")).candidates())
                    .extracting(Trace.Lead::id)
                    .containsExactlyInAnyOrderElementsOf(ids);
        }
    }
}
