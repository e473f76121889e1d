package io.memoryledger.projections.past;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Json;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.ReviewMemory;
import io.memoryledger.api.command.Suspend;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.model.Trust;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.GetLineage;
import io.memoryledger.api.query.GetMemory;
import io.memoryledger.api.query.ListChanges;
import io.memoryledger.api.query.ListChanges.Difference;
import io.memoryledger.api.query.ListMemories;
import io.memoryledger.api.query.ListRecallable;
import io.memoryledger.api.query.Query;
import io.memoryledger.api.query.SearchMemories;
import io.memoryledger.fixtures.MovableClock;
import io.memoryledger.projections.QueryTestBase;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class PastTest extends QueryTestBase {
    @Test
    void aSequenceOrATimeShowsAMemoryAsItWasThen() {
        String before = now();
        String memory = write(session(), Write.note("on leave").expiring(MovableClock.START.plusSeconds(30)));
        String written = now();
        tenant.clock().advance(Duration.ofMinutes(1));
        quarantine(Items.ofMemories(memory));

        assertThat(ask(new GetMemory(memory, written)).status()).isEqualTo(Status.ACTIVE);
        assertThat(ask(new GetMemory(memory, "2030-01-01T02:00:29+02:00")).status())
                .isEqualTo(Status.ACTIVE);
        assertThat(ask(new GetMemory(memory, "2030-01-01T00:00:30Z")).status()).isEqualTo(Status.EXPIRED);
        assertThat(ask(new GetMemory(memory, "2030-01-01T00:01:00Z")).status()).isEqualTo(Status.QUARANTINED);
        assertRefused(new GetMemory(memory, before), RefusalCode.NOT_FOUND);
        assertThat(ask(new ListMemories(null, null, "1999-01-01T00:00:00Z", null, null))
                        .memories())
                .isEmpty();
        assertRefused(new GetMemory(memory, "yesterday"), RefusalCode.INVALID_REQUEST);
        assertRefused(new GetMemory(memory, "9999"), RefusalCode.INVALID_REQUEST);
    }

    @Test
    void erasedTextStaysErasedInThePast() {
        String memory = extracted("ticket", "a private ticket", "a private note");
        String written = now();
        assertThat(ask(new GetMemory(memory, written)).text()).isEqualTo("a private note");
        erase(Items.ofSources("ticket"));

        assertThat(ask(new GetMemory(memory, written)).status()).isEqualTo(Status.ACTIVE);
        assertThat(List.<Query<?>>of(
                        new GetMemory(memory, written),
                        new ListMemories(null, null, written, null, null),
                        new ListRecallable("ana", written, null, null),
                        new GetLineage(null, "ticket", null, written, null)))
                .allSatisfy(query -> assertThat(Json.STRICT.writeValueAsString(ask(query)))
                        .contains(memory)
                        .doesNotContain("private"));
        assertThat(ask(new SearchMemories("private", null, null, null, written, null, null))
                        .memories())
                .isEmpty();
    }

    @Test
    void aSubjectCouldRecallItsOwnAndTheWorkspacesActiveMemoriesUnlessSuspended() {
        note("only Ana's");
        String shared = note("for everyone");
        String unshared = now();
        reviewer.call(new ReviewMemory(shared, Verdict.APPROVE, Scope.WORKSPACE));
        String widened = now();
        admin.call(new Suspend(Suspendable.RECALL, "ben", "looking into it"));

        assertThat(ask(new ListRecallable("ben", unshared, null, null)).memories())
                .isEmpty();
        assertThat(ask(new ListRecallable("ben", widened, null, null)).memories())
                .extracting(Memory::id)
                .containsExactly(shared);
        assertThat(ask(new ListRecallable("ben", null, null, null)))
                .isEqualTo(new ListRecallable.Recallable(List.of(), true, null));
    }

    @Test
    void changesAreTheMemoriesThatDifferBetweenTwoMoments() {
        note("stays as it is");
        String held = note("gets quarantined");
        String from = now();
        quarantine(Items.ofMemories(held));
        String added = note("is new");
        String to = now();
        note("comes too late");

        Trust trust = Trust.UNVERIFIED;
        Scope scope = Scope.PERSONAL;
        assertThat(ask(new ListChanges(from, to, null, null, null)).changes())
                .containsExactly(
                        new Difference(held, "ana", Status.ACTIVE, Status.QUARANTINED, trust, trust, scope, scope),
                        new Difference(added, "ana", null, Status.ACTIVE, null, trust, null, scope));
        assertRefused(new ListChanges(to, from, null, null, null), RefusalCode.INVALID_REQUEST);
    }
}
