package io.memoryledger.projections.recall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.decision.SearchRequest;
import io.memoryledger.core.input.Limits;
import io.memoryledger.core.view.EventLog;
import io.memoryledger.fixtures.InMemoryTenant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexFollowerTest {
    /** With the same seed, the two share their first events and their log's name, as copies of a database do. */
    private final InMemoryTenant tenant = new InMemoryTenant();

    private final InMemoryTenant copy = new InMemoryTenant();

    @TempDir
    Path folder;

    @Test
    void anIndexGoesOnFromWhereItWasSaved() throws IOException {
        write(tenant, "Refund");
        long saved = save(tenant);
        write(tenant, "Invoice");

        try (IndexFollower follower = open(tenant)) {
            assertThat(follower.position()).isEqualTo(saved);
        }
    }

    @Test
    void oneFromAnotherLedgerOrAheadOfItsLogStartsAgain() throws IOException {
        InMemoryTenant other = new InMemoryTenant("acme", 2, Limits.DEFAULT);
        write(tenant, "Refund");
        write(other, "Refund");

        for (InMemoryTenant unrelated : List.of(other, copy)) {
            save(tenant);
            try (IndexFollower follower = open(unrelated)) {
                assertThat(follower.position()).isZero();
            }
        }
    }

    @Test
    void oneFromACopyOfTheDatabaseThatWentAnotherWayStartsAgain() throws IOException {
        write(tenant, "Refund");
        save(tenant);
        String invoice = write(copy, "Invoice");
        assertThat(copy.state().log()).isEqualTo(tenant.state().log());

        try (IndexFollower follower = open(copy)) {
            follower.followTo(follower.head(), position -> {});

            assertThat(propose(follower, "invoice")).containsExactly(invoice);
            assertThat(propose(follower, "refund")).isEmpty();
        }
    }

    @Test
    void anOpenOneNoticesThatItsLastEventWasReplaced() throws IOException {
        write(tenant, "Refund");
        write(copy, "Invoice");
        AtomicReference<EventLog> log = new AtomicReference<>(tenant);
        try (IndexFollower follower =
                new IndexFollower(folder, tenant, (from, limit) -> log.get().read(from, limit), StoredVectors.NONE)) {
            follower.followTo(follower.head(), position -> {});

            log.set(copy);

            assertThatThrownBy(() -> follower.followTo(follower.head(), position -> {}))
                    .hasMessageContaining("lost events");
        }
    }

    @Test
    void aLateVectorNeitherBringsBackAnErasedMemoryNorDoublesOneThatIsYetToCome() throws IOException {
        String erased = write(tenant, "Refund");
        try (IndexFollower follower = open(tenant)) {
            follower.followTo(follower.head(), position -> {});
            tenant.admin().call(new Erase(Items.ofMemories(erased), null, "asked for", false, false));
            follower.followTo(follower.head(), position -> {});
            String later = write(tenant, "Invoice");
            Embedding vector = IndexTestBase.vector(1, 0);

            follower.embed(Map.of(erased, vector, later, vector));

            assertThat(follower.index().digests()).isEmpty();
        }
    }

    private IndexFollower open(InMemoryTenant of) throws IOException {
        return new IndexFollower(folder, of, of, StoredVectors.NONE);
    }

    private long save(InMemoryTenant of) throws IOException {
        try (IndexFollower follower = open(of)) {
            follower.followTo(follower.head(), position -> {});
            follower.commit();
            return follower.position();
        }
    }

    private static String write(InMemoryTenant to, String text) {
        String session = to.admin().call(OpenSession.of("ana")).id();
        return to.admin().call(new WriteMemory(session, Write.note(text))).id();
    }

    private List<String> propose(IndexFollower follower, String query) {
        return follower.propose(SearchRequest.of(tenant.pseudonymOf("ana"), Recall.of("session", query)), null);
    }
}
