package io.memoryledger.engine.index;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.core.view.EventLog;
import io.memoryledger.engine.store.Head;
import io.memoryledger.engine.store.StoredEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RecentCommitsTest extends RecallTestBase {
    private static final int BYTES = 1 << 20;

    private final Semaphore free = new Semaphore(BYTES);
    private final RecentCommits recent = new RecentCommits(free);
    private final List<StoredEvent> log = new ArrayList<>();
    private long kept;

    /** The log ends on an erasure. */
    @BeforeEach
    void writeAndErase() {
        start(withWords());
        String first = write("Stays");
        String second = write("Goes");
        erase(second);
        tenant().events().replay(Head.EMPTY, log::add);
        kept = tenant().read(view -> view.state().memory(first).orElseThrow().sequence());
    }

    @Test
    void everyStretchReadsAsTheStoredLogDoesWhicheverCommitsAreKept() {
        recent.add(log.subList(1, 3), sequence -> null);
        recent.add(log.subList(3, 4), sequence -> null);
        recent.add(log.subList(5, 7), sequence -> null);
        EventLog read = recent.beforeLog(tenant().events());

        for (int from = 0; from < log.size(); from++) {
            for (int limit = 1; limit < 8; limit++) {
                assertThat(read.read(from, limit)).isEqualTo(tenant().events().read(from, limit));
            }
        }
        assertThat(recent.beforeLog((from, limit) -> List.of()).read(2, 5))
                .as("with no database, up to the first gap")
                .containsExactly(log.get(2).recorded(), log.get(3).recorded());
    }

    @Test
    void anErasureLeavesNoTextBehindAndGivesTheMemoryBack() {
        recent.add(log.subList(0, log.size() - 1), sequence -> "from memory");
        assertThat(textOfKept()).isEqualTo("from memory");
        assertThat(free.availablePermits()).isLessThan(BYTES);

        recent.add(log.subList(log.size() - 1, log.size()), sequence -> null);

        assertThat(textOfKept()).contains("Stays");
        assertThat(free.availablePermits()).isEqualTo(BYTES);
    }

    @Test
    void aCommitThatDoesNotFitIsReadFromTheDatabase() {
        recent.add(log.subList(0, log.size() - 1), sequence -> "x".repeat(BYTES));

        assertThat(textOfKept()).contains("Stays");
        assertThat(free.availablePermits()).isEqualTo(BYTES);
    }

    private String textOfKept() {
        Map<Long, String> texts =
                recent.beforeState(tenant()).read(view -> view.contents().readAll(List.of(kept)));
        return texts.get(kept);
    }
}
