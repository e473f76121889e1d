package io.memoryledger.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.proof.Hash;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"off, on", "local, local", "remote_apply, remote_apply"})
    void aCommitWaitsForTheDiskWhateverTheClusterSays(String configured, String used) {
        String url = TestDatabase.newPostgresDatabase() + "&options=-c%20synchronous_commit=" + configured;

        try (Database database = open(url);
                Transaction transaction = database.begin()) {
            assertThat(transaction.sql().queryForObject("SHOW synchronous_commit", String.class))
                    .isEqualTo(used);
        }
    }

    @Test
    void aLogThatLostItsEndInAFailoverIsNeverTakenForTheOneThatANodeRead() {
        try (Database database =
                Database.open(TestDatabase.POSTGRESQL.settings(folder).database())) {
            EventTable log = database.events(new TenantTable(database.sql()).reserve("acme"));
            Head read = append(log, 0, "read by this node");
            assertThat(log.nextAfter(read)).hasValue(List.of());

            database.sql().update("DELETE FROM events");
            assertThat(log.nextAfter(read)).isEmpty();
            Head other = append(log, 0, "written by another since");
            assertThat(log.nextAfter(read)).isEmpty();
            append(log, 1, "and one more");
            assertThat(log.nextAfter(read)).isEmpty();
            assertThat(log.nextAfter(other).orElseThrow()).hasSize(1);
        }
    }

    @Test
    void theOtherNodesAreThoseOfTheSameLedger() {
        String url = TestDatabase.newPostgresDatabase();
        TestDatabase.execute(url, "CREATE SCHEMA apart");

        try (Database first = open(url);
                Database apart = open(url + "&currentSchema=apart")) {
            assertThat(first.otherNodes()).isEmpty();
            try (Database second = open(url)) {
                assertThat(first.otherNodes()).containsExactly(second.nodeMark());
                assertThat(second.otherNodes()).containsExactly(first.nodeMark());
                assertThat(apart.otherNodes()).isEmpty();
            }
        }
    }

    private Database open(String url) {
        return Database.open(NodeSettings.in(folder).withDatabase(url).database());
    }

    private static Head append(EventTable log, long sequence, String leaf) {
        byte[] bytes = leaf.getBytes(UTF_8);
        log.sql().update("INSERT INTO events VALUES (?, ?)", log.tenant().place(sequence), bytes);
        return new Head(sequence + 1, Hash.ofLeaf(bytes));
    }
}
