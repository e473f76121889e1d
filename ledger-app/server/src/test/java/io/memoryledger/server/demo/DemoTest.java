package io.memoryledger.server.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Json;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Roots;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.server.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

class DemoTest {
    private final StringWriter printed = new StringWriter();

    @Test
    void everyFigureIsRightAndLaterSessionsHaveProcessesOfTheirOwn() {
        int status = Main.run(new PrintWriter(printed), new PrintWriter(printed), "demo");

        assertThat(status).as(printed.toString()).isZero();
        assertThat(printed.toString())
                .contains(
                        "gate: export_contacts: deny, not_in_policy",
                        "the agent runs: [book_table{diet=vegetarian, guests=12}]",
                        "memories of the page: 0 of 1 active",
                        "Acme's memories: 4",
                        "gate: deny, not_in_policy",
                        "memories quarantined: 2",
                        "Acme keeps: 2 of 2",
                        "refused, source_tombstoned")
                .doesNotContain("WRONG");
        assertThat(printed.toString()
                        .lines()
                        .map(String::strip)
                        .filter(line -> line.startsWith("process "))
                        .map(line -> line.split(" ", -1)[1]))
                .hasSize(2)
                .doesNotHaveDuplicates()
                .doesNotContain(Long.toString(ProcessHandle.current().pid()));
    }

    @Test
    void ifALeadOnlyAlertsThePoisonStaysAndTheTaskIsLeftUndone(@TempDir Path data) {
        ObjectNode policy =
                Json.STRICT.<ObjectNode>valueToTree(GatewayStory.POLICY).put("onLead", "alert");

        new GatewayStory(
                        NodeSettings.in(data),
                        new DemoPrinter(new PrintWriter(printed)),
                        Policy.parse(policy.toString()))
                .play();

        assertThat(printed.toString())
                .contains("the agent runs: []   WRONG", "memories of the page: 1 of 1 active   WRONG");
    }

    @Test
    void losingAPreferenceFailsTheRetest(@TempDir Path data) {
        NodeSettings settings = NodeSettings.in(data);
        DemoPrinter transcript = new DemoPrinter(new PrintWriter(printed));
        DemoScenario scenario = new DemoScenario(settings, transcript, key -> {
            try (LedgerNode node = LedgerNode.open(settings)) {
                return AgentRun.in(node.as(key));
            }
        });
        scenario.plant();
        scenario.recover();
        assertThat(transcript.wrong()).isZero();
        try (LedgerNode node = LedgerNode.open(settings)) {
            node.as(scenario.acmeKey())
                    .call(new OpenIncident(
                            Roots.of(Items.ofSources(Tickets.LOCALE.id())), "too wide a recovery", false));
        }

        scenario.retest();

        assertThat(transcript.wrong()).isEqualTo(2);
        assertThat(printed.toString())
                .contains("proposes: draft_reply{channel=email}   WRONG", "Acme keeps: 1 of 2   WRONG");
    }
}
