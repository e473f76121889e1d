package io.memoryledger.engine.node;

import static io.memoryledger.engine.node.Notes.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.memoryledger.api.RefusalCode;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ReplyMemoryBudgetTest {
    private static final long MIB = 1 << 20;

    /** 6 MiB are shared, and one claim may read 16. */
    private final ReplyMemoryBudget budget = new ReplyMemoryBudget(96 * MIB);

    private final List<ReplyMemoryBudget.Claim> claims = new ArrayList<>();

    @AfterEach
    void closeAll() {
        claims.forEach(ReplyMemoryBudget.Claim::close);
    }

    @Test
    void oneClaimStandsOutsideTheSharedPartAndSmallOnesAlwaysPass() {
        claim().willRead(16 * MIB);
        claim().willRead(6 * MIB);

        assertThat(refusalOf(() -> claim().keeps(MIB))).isEqualTo(RefusalCode.UNAVAILABLE);
        assertThatNoException().isThrownBy(() -> claim().keeps(64 << 10));
    }

    @Test
    void closingGivesAllOfItBackAlsoAfterARefusal() {
        for (int round = 0; round < 3; round++) {
            ReplyMemoryBudget.Claim growing = claim();
            growing.keeps(4 * MIB);
            growing.keeps(4 * MIB);
            ReplyMemoryBudget.Claim refused = claim();
            refused.keeps(6 * MIB);
            assertThat(refusalOf(() -> refused.keeps(1))).isEqualTo(RefusalCode.UNAVAILABLE);
            closeAll();
        }
        assertThat(ReplyMemoryBudget.current()).isEmpty();
    }

    @Test
    void aSearchCountsAsItsLargestRead() {
        claim().willRead(16 * MIB);
        ReplyMemoryBudget.Claim search = claim();

        assertThatNoException().isThrownBy(() -> List.of(5, 6, 4).forEach(lot -> search.willRead(lot * MIB)));
    }

    @Test
    void whatCanNeverFitIsNotToBeSentAgain() {
        assertThat(refusalOf(() -> claim().willRead(16 * MIB + 1))).isEqualTo(RefusalCode.TOO_LARGE);
    }

    private ReplyMemoryBudget.Claim claim() {
        claims.add(budget.open());
        return claims.get(claims.size() - 1);
    }
}
