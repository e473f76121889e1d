package io.memoryledger.engine.witness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.query.GetVerification;
import io.memoryledger.api.query.GetVerification.Mismatch;
import io.memoryledger.api.query.GetVerification.RunState;
import io.memoryledger.api.query.GetVerification.Verification;
import io.memoryledger.api.query.ListMemories;
import io.memoryledger.api.query.StartVerification;
import io.memoryledger.engine.node.Tenant;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RehashTest {
    private static TestInstallation installation;

    private final String id = UUID.randomUUID().toString();
    private final TestTenant client = installation.newTenant(id);
    private final Tenant tenant = installation.node().tenant(id);

    @BeforeAll
    static void start(@TempDir Path folder) {
        installation = new TestInstallation(folder);
    }

    @AfterAll
    static void stop() {
        installation.close();
    }

    @Test
    void anIntactLogPassesAlsoWhenATextIsErasedMeanwhile() {
        client.erase(Items.ofMemories(client.note("before")));
        String late = client.note("meanwhile");
        client.notes(1_200);
        assertThat(client.call(new GetVerification()).run()).isNull();
        Rehash overtaken = installation.node().witness().rehash(tenant);
        client.erase(Items.ofMemories(late));
        while (!overtaken.done()) {
            overtaken.step();
        }

        Verification verified = verify();

        assertThat(overtaken.clean()).isTrue();
        assertThat(verified.mismatches()).isEmpty();
        assertThat(verified.run().state()).isEqualTo(RunState.PASSED);
        assertThat(verified.run().checked()).isEqualTo(verified.size());
    }

    @Test
    void itNamesEachAlteredEventAndEachAlteredOrMissingText() {
        long event = written("one");
        long altered = written("two");
        long missing = written("three");
        verify();
        change(
                "UPDATE events SET leaf = STRINGTOUTF8(REPLACE(UTF8TOSTRING(leaf), '\"share\":false', '\"share\":true'))",
                event);
        change("UPDATE contents SET body = X'00'", altered);
        change("DELETE FROM contents", missing);

        Verification verified = verify();

        assertThat(verified.run().state()).isEqualTo(RunState.FAILED);
        assertThat(verified.mismatches())
                .extracting(Mismatch::finding)
                .containsExactlyInAnyOrder(
                        "its event " + event + " is not the one in its witness",
                        "the content of event " + altered + " does not match the event's commitment",
                        "the content of event " + missing + " is missing, though no event erased it");
    }

    @Test
    void aDeletedEventEndsItWithThatEventsNumber() {
        long event = written("one");
        written("two");
        client.checkpoint();
        change("DELETE FROM events", event);

        assertThat(verify().mismatches())
                .extracting(Mismatch::finding)
                .containsExactly("event " + event + ": it is missing");
    }

    @Test
    void aMismatchThatAnyReadMeetsIsStoredAndOutlastsARepairAndItsOwnRow() {
        long sequence = written("green tea");
        byte[] body = tenant.events()
                .sql()
                .queryForObject(
                        "SELECT body FROM contents WHERE place = ?",
                        byte[].class,
                        tenant.row().place(sequence));
        change("UPDATE contents SET body = X'00'", sequence);
        assertThat(client.refusal(new ListMemories(null, null, null, null, null)))
                .isEqualTo(RefusalCode.UNAVAILABLE);
        change("UPDATE contents SET body = X'" + HexFormat.of().formatHex(body) + "'", sequence);

        assertThat(tenant.events()
                        .sql()
                        .update(
                                "DELETE FROM mismatches WHERE tenant = ?",
                                tenant.row().number()))
                .isOne();
        Verification verified = verify();

        assertThat(verified.run().state()).isEqualTo(RunState.PASSED);
        assertThat(verified.mismatches()).singleElement().asString().contains("event " + sequence);
    }

    @Test
    void aRunThatTheServerDidNotStoreCountsForNothing() {
        verify();

        tenant.events()
                .sql()
                .update(
                        "UPDATE verifications SET run = REPLACE(run, '\"at\":\"2', '\"at\":\"3') WHERE tenant = ?",
                        tenant.row().number());

        assertThat(client.call(new GetVerification()).run()).isNull();
    }

    private long written(String text) {
        client.note(text);
        return tenant.size() - 1;
    }

    private void change(String statement, long sequence) {
        assertThat(tenant.events()
                        .sql()
                        .update(statement + " WHERE place = ?", tenant.row().place(sequence)))
                .isOne();
    }

    private Verification verify() {
        client.call(new StartVerification());
        return await().until(
                        () -> client.call(new GetVerification()),
                        now -> now.run().state() != RunState.RUNNING);
    }
}
