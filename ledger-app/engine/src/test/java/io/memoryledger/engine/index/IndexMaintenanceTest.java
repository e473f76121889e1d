package io.memoryledger.engine.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.ReviewMemory;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.api.model.Write;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.NodeTuning;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.node.TestNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.util.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IndexMaintenanceTest extends RecallTestBase {
    private static final NodeTuning SHORT = NodeTuning.DEFAULT.withIndex(
            new IndexTimeouts(Duration.ofMillis(50), Duration.ofMillis(300), Duration.ZERO));

    @Test
    void aRecallSeesEveryWriteAndWideningAcknowledgedBeforeIt() {
        start(withWords());
        String last = "";
        for (int n = 0; n < 20; n++) {
            last = write("Ticket ACME-" + n);
            assertThat(recall("ACME-" + n)).startsWith(last);
        }
        Ledger reviewer = node.as(node.admin()
                .call(new CreateKey("reviewer", List.of(Permission.REVIEW), null))
                .key());
        assertThat(recall(Recall.of(session("bo"), "ticket"))).isEmpty();

        reviewer.call(new ReviewMemory(last, Verdict.APPROVE, Scope.WORKSPACE));

        assertThat(recall(Recall.of(session("bo"), "ticket"))).containsExactly(last);
        write("Ticket ACME-19");
        assertThat(recall("ACME-19"))
                .as("the approved copy, though it is the older")
                .startsWith(last);
    }

    @Test
    void aRecallSeesWritesThatTheIndexHasTakenInWithoutFlushing() {
        start(withWords());
        write("Early");
        recall("early");
        Runnable resume = stallIndex();
        String late = write("Late");
        TenantIndex index = indexes().of(tenant()).index();

        index.catchUp(false, () -> {});

        assertThat(index.followed()).isEqualTo(tenant().size());
        assertThat(index.covers(tenant().size())).isFalse();
        resume.run();
        assertThat(recall("late")).containsExactly(late);
    }

    @Test
    void withTheIndexStalledAQuarantinedMemoryIsGoneAndTheLimitIsStillFilled() {
        start(withWords().withTuning(SHORT));
        List<String> good = IntStream.range(0, 12)
                .mapToObj(n -> write("A refund was made on day " + n))
                .toList();
        String poison = write("Refund, refund, refund");
        awaitIndex();
        assertThat(recall("refund")).contains(poison);

        Runnable resume = stallIndex();

        node.admin().call(new OpenIncident(Roots.of(Items.ofMemories(poison)), "poison", false));

        assertThat(recall("refund")).hasSize(10).isSubsetOf(good);
        erase(good.get(0));
        assertThat(recall("refund")).hasSize(10).isSubsetOf(good).doesNotContain(good.get(0));
        assertThat(gauge("ledger.index.lag")).isPositive();
        resume.run();
        await().until(() -> gauge("ledger.index.lag") == 0);
    }

    @Test
    void aStalledIndexRefusesRatherThanLeavesOutAnAcknowledgedWrite() {
        start(withWords().withTuning(SHORT));
        String early = write("An early refund");
        awaitIndex();

        Runnable resume = stallIndex();
        String late = write("A late refund");

        assertThatThrownBy(() -> recall("refund")).hasMessageContaining("catching up");
        resume.run();
        awaitIndex();
        assertThat(recall("refund")).containsExactlyInAnyOrder(early, late);
    }

    @Test
    void anIndexThatIsNotBuiltYetRefusesRatherThanAnswersNothing() {
        start(withWords().withTuning(SHORT));
        IssuedKey key = node.newTenant();
        Runnable resume = IndexControl.stall(node.node(), key.id());
        indexes().of(node.node().tenant(key.id())).index().closeUncommitted();
        Ledger fresh = node.as(key.key());
        String session = fresh.call(OpenSession.of("ana")).id();
        Memory refund = fresh.call(new WriteMemory(session, Write.note("Refund")));

        assertThatThrownBy(() -> fresh.call(Recall.of(session, "refund")))
                .isInstanceOfSatisfying(LedgerException.class, refusal -> assertThat(refusal.code())
                        .isEqualTo(RefusalCode.UNAVAILABLE))
                .hasMessageContaining("catching up");
        resume.run();
        IndexControl.awaitDone(node.node(), key.id());
        assertThat(fresh.call(Recall.of(session, "refund")).memories()).containsExactly(refund);
    }

    @Test
    void everyNodeRecallsWhatAnotherWroteAndSharesItsVectors() {
        NodeSettings first = TestDatabase.POSTGRESQL.settings(data.resolve("a")).withEmbeddings(endpoint("small"));
        start(first);
        String vegetarian = write("Is vegetarian");
        awaitIndex();
        try (TestNode other =
                new TestNode(TestDatabase.besides(first, data.resolve("b")).withEmbeddings(first.embeddings()))) {
            String session = session("ana");
            assertThat(other.admin().call(Recall.of(session, "diet")).memories())
                    .extracting(Memory::id)
                    .containsExactly(vegetarian);
            assertThat(endpoint.texts).containsOnlyOnce("Is vegetarian");

            Memory van = other.admin().call(new WriteMemory(session, Write.note("Drives a van")));
            assertThat(recall("van")).containsExactly(van.id());

            erase(vegetarian);
            assertThat(other.admin().call(Recall.of(session("ana"), "diet")).memories())
                    .isEmpty();
            await().until(() -> storedVectors() == 1);
        }
    }

    @Test
    void aMissingOrDamagedIndexIsRebuiltAtStartAndWhileRunning() throws IOException {
        start(withWords());
        String refund = write("Refund");
        recall("refund");

        stop();
        for (Path file : indexFiles()) {
            Files.writeString(file, "damaged");
        }
        start(withWords());
        assertThat(recall("refund")).containsExactly(refund);

        stop();
        IOUtils.rm(data.resolve("index"));
        start(withWords());
        await("built with no recall asking").ignoreExceptions().until(() -> indexBytes()
                .contains("refund"));
        assertThat(recall("refund")).containsExactly(refund);

        // In one step, since the indexer may be replacing its files.
        Files.move(data.resolve("index"), data.resolve("taken away"));
        String second = write("Refund again");
        assertThat(recall("refund")).containsExactlyInAnyOrder(refund, second);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a word altered", "zeroed", "cut short"})
    void anIndexThatIsDamagedWhileItIsOpenIsRebuilt(String damage) throws IOException {
        start(withWords());
        String bees = write("Keeps bees");
        recall("bees");
        start(withWords());
        assertThat(recall("bees")).containsExactly(bees);

        Path segment = indexFiles().stream()
                .filter(file -> file.toString().endsWith(".cfs"))
                .findFirst()
                .orElseThrow();
        String bytes = Files.readString(segment, ISO_8859_1);
        assertThat(bytes).contains("bee");
        switch (damage) {
            case "a word altered" ->
                Files.writeString(segment, bytes.replace("bee", "bed"), ISO_8859_1, StandardOpenOption.WRITE);
            case "zeroed" -> Files.write(segment, new byte[bytes.length()], StandardOpenOption.WRITE);
            default -> Files.write(segment, new byte[0]);
        }

        assertThat(recall("bees")).containsExactly(bees);
        assertThat(recall("bed")).isEmpty();
    }

    @Test
    void textThatWasAlteredInTheDatabaseIsNeverIndexed() throws IOException {
        start(withWords());
        write("Refund");
        stop();
        IOUtils.rm(data.resolve("index"));
        try (LedgerNode stopped = LedgerNode.openForMaintenance(withWords())) {
            stopped.database()
                    .sql()
                    .update("UPDATE contents SET body = ? WHERE place = (SELECT MAX(place) FROM contents)", (Object)
                            "{}".getBytes(ISO_8859_1));
        }
        start(withWords());

        assertThatThrownBy(() -> recall("anything")).hasMessageContaining("does not match the event's commitment");
    }

    @Test
    void anIdleTenantsIndexIsClosedAndOpensAgain() {
        start(withWords().withTuning(NodeTuning.DEFAULT.withIdleAfter(Duration.ofMillis(200))));
        String refund = write("Refund");
        recall("refund");

        await().until(() -> !indexes().of(tenant()).index().isOpen());

        assertThat(recall("refund")).containsExactly(refund);
    }
}
