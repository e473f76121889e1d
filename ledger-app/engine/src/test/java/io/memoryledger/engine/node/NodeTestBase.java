package io.memoryledger.engine.node;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.model.IssuedKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** Runs a class of tests on each database that is to be had, with one node for the class and a tenant for each test. */
@ParameterizedClass
@MethodSource("io.memoryledger.engine.node.TestDatabase#available")
abstract class NodeTestBase {
    static final int QUEUE = 4;
    static final int QUEUE_BYTES = 50_000;

    @TempDir
    static Path folder;

    static CommitHooks hooks;
    static TestNode node;

    @Parameter
    TestDatabase database;

    IssuedKey key;
    Ledger ledger;
    Notes notes;

    @BeforeParameterizedClassInvocation
    static void start(TestDatabase database) {
        hooks = new CommitHooks();
        node = new TestNode(database.settings(folder.resolve(database.name()))
                .withDataSourceWrapper(hooks)
                .withTuning(NodeTuning.DEFAULT.withQueue(QUEUE, QUEUE_BYTES)));
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        node.close();
    }

    @BeforeEach
    void createTenant() {
        hooks.reset();
        key = node.newTenant();
        ledger = node.as(key.key());
        notes = new Notes(ledger);
    }

    Tenant tenant() {
        return node.node().tenant(key.id());
    }

    /** As when its storage is unmounted. */
    static void withoutTheWitness(Runnable work) throws IOException {
        Path witness = node.settings().witness();
        Path away = Files.move(witness, witness.resolveSibling("away"));
        try {
            work.run();
        } finally {
            Files.move(away, witness);
        }
    }

    JdbcTemplate sql() {
        return node.node().database().sql();
    }
}
