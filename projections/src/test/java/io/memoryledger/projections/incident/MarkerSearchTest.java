package io.memoryledger.projections.incident;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.core.content.Contents;
import io.memoryledger.core.incident.RetestPlan;
import io.memoryledger.projections.QueryTestBase;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MarkerSearchTest extends QueryTestBase {
    @Test
    void aRetestMissesNoItemAndHoldsOnlyAFewTextsAtATime() {
        IntStream.range(0, 100).forEach(i -> admin.call(RegisterSource.of("page-" + i, "has marker-7")));
        List<Integer> reads = new ArrayList<>();

        IntSet found = tenant.read(view -> {
            Contents counting = sequences -> {
                reads.add(sequences.size());
                return view.contents().readAll(sequences);
            };
            return RetestPlan.carriers(view.state(), counting, "marker-7", 3, 99);
        });

        assertThat(found.toIntArray())
                .containsExactly(IntStream.rangeClosed(4, 99).toArray());
        assertThat(reads).allMatch(size -> size <= Contents.FEW);
    }
}
