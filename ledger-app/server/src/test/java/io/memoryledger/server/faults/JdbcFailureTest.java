package io.memoryledger.server.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.Tenant;
import io.memoryledger.engine.node.TestDatabase;
import io.memoryledger.engine.node.TestNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Fails the Nth JDBC call of each command, for every N. {@code faults.everyJdbcCall} adds setters and getters. */
class JdbcFailureTest {
    private static final boolean EVERY_CALL = Boolean.getBoolean("faults.everyJdbcCall");

    private final FailingJdbc jdbc = new FailingJdbc(
            method -> EVERY_CALL || method.getName().matches("getConnection|setAutoCommit|execute.*|commit|rollback"));
    private final List<String> failed = new ArrayList<>();
    private TestNode node;

    @ParameterizedTest
    @EnumSource
    void aFailedCallIsUnavailableItsRetryIsSafeAndMemoryAgreesWithTheDatabase(
            TestDatabase database, @TempDir Path folder) {
        try (TestNode opened = new TestNode(database.settings(folder).withDataSourceWrapper(jdbc::wrap))) {
            node = opened;
            int nth = 0;
            int before;
            do {
                before = failed.size();
                nth++;
                play(nth, false);
                play(nth, true);
            } while (failed.size() > before);
            RunCounts.report(database + ": " + failed.size() + " JDBC calls failed, the last at N = " + (nth - 1));
        }

        assertThat(failed)
                .contains(
                        "OpenIncident commit, after",
                        "WriteMemories commit, after",
                        "WriteMemories commit, before",
                        "Recall getConnection, before");
    }

    /** One conversation and its incident, with the first attempt at each command failing at that call. */
    private void play(int nth, boolean afterItsEffect) {
        SentCommands commands = new SentCommands(node.newTenant());
        Set<Call<?>> attempted = new HashSet<>();
        Function<String, Ledger> connect = key -> new Ledger() {
            @Override
            public <R> R call(Call<R> call) {
                if (!attempted.add(call)) {
                    return node.as(key).call(call);
                }
                // Only a key's first use is sure to look it up. Later its lease decides, and would shift the count.
                Caller known = attempted.size() == 1 ? null : node.node().authenticate(key);
                jdbc.arm(nth, afterItsEffect);
                try {
                    return known == null
                            ? node.as(key).call(call)
                            : node.node().dispatch(known, call).reply();
                } finally {
                    jdbc.disarm()
                            .ifPresent(name -> failed.add(call.getClass().getSimpleName() + " " + name
                                    + (afterItsEffect ? ", after" : ", before")));
                    // A look outside the lineage that failed is made up for in the background, between any two reads.
                    Tenant tenant = node.node().tenant(commands.tenant().id());
                    await().pollInSameThread()
                            .pollDelay(Duration.ZERO)
                            .untilAsserted(() -> assertMemoryAgreesWithDatabase(tenant));
                }
            }
        };
        commands.accepted(connect, RegisterSource.of("ticket", "A ticket"));
        String first = commands.accepted(connect, new OpenSession("ana", List.of("first"), List.of()))
                .id();
        commands.accepted(connect, new ReadSource(first, "ticket"));
        commands.accepted(
                connect,
                new WriteMemories(first, List.of(Write.note("invoice one").from("ticket"), Write.note("invoice two"))));
        String second = commands.accepted(connect, new OpenSession("ana", List.of("second"), List.of()))
                .id();
        assertThat(commands.accepted(connect, Recall.of(second, "invoice")).memories())
                .hasSize(2);
        Incident incident =
                commands.accepted(connect, new OpenIncident(Roots.of(Items.ofSources("ticket")), "poison", false));
        commands.accepted(connect, new GiveVerdicts(incident.id(), Items.NONE, incident.frontier(), Items.NONE));
        assertThat(commands.send(connect, new WriteMemories(second, List.of(Write.note("a summary")))))
                .isEmpty();

        assertThat(commands.sent().values()).as("one retry is enough").allMatch(sent -> sent.attempts() <= 2);
        HistoryCheck.check(commands, node::as);
    }

    private static void assertMemoryAgreesWithDatabase(Tenant tenant) {
        TenantState stored = new TenantState();
        tenant.events().read(0, 1_000).forEach(stored::evolve);
        byte[] live = tenant.read(view -> bytes(view.state()));
        assertThat(Arrays.equals(live, bytes(stored)))
                .as("the state in memory is that of the stored events")
                .isTrue();
    }

    private static byte[] bytes(TenantState state) {
        return state.snapshot().bytes();
    }
}
