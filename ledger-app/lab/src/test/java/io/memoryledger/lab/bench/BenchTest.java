package io.memoryledger.lab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Json;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.node.Tenant;
import io.memoryledger.lab.LabMain;
import io.memoryledger.lab.bench.Row.Target;
import io.memoryledger.server.cli.CommandTree;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class BenchTest {
    private static final Measurement TEN_MILLIS = Measurement.of(10, "ms");

    @Test
    void aRowIsMetOnlyOnTheRightSideOfItsTarget() {
        Row slow = Row.ratio("a <b>", Measurement.of(20, "ms"), "baseline", TEN_MILLIS, Target.atMost(1.5));
        Row many = Row.ratio("c", Measurement.of(20, "/s"), "baseline", Measurement.of(10, "/s"), Target.atLeast(1));

        assertThat(slow.verdict()).isEqualTo("2.00x, target <= 1.5x: MISSED");
        assertThat(slow.margin()).isEqualTo(0.75);
        assertThat(many.verdict()).isEqualTo("2.00x, target >= 1x: met");
        assertThat(Chart.of(List.of(slow, many)))
                .contains("a &lt;b&gt;", "MISSED")
                .doesNotContain("<b>");
    }

    @Test
    void aCorpusHasAsManySourcesAsMemoriesAndARecallInEachSession(@TempDir Path folder) {
        BenchSetup setup =
                new BenchSetup(folder, folder, TextGenerator.madeUp(), 1, new PrintWriter(new StringWriter()));

        try (LedgerNode node = LedgerNode.open(NodeSettings.in(new Corpus(100, 4).build(setup, "off")))) {
            Tenant tenant = node.tenant("default");
            Map<String, Long> events = tenant.events()
                    .between(0, tenant.size())
                    .collect(Collectors.groupingBy(RecordedEvent::type, Collectors.counting()));

            assertThat(events)
                    .containsEntry("MemoryWritten", 100L)
                    .containsEntry("SourceRegistered", 100L)
                    .containsEntry("MemoriesRecalled", 20L);
            assertThat(tenant.<Integer>read(view -> view.state()
                            .memoriesOf(tenant.hasher().pseudonymOf(Corpus.subject(3)))
                            .size()))
                    .isEqualTo(25);
        }
    }

    @Test
    void theWriteRowsRunAgainstARealServerAndRowsWithoutTheirMeansAreNamed() {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();

        int status = CommandTree.run(
                LabMain.SUBCOMMANDS,
                new PrintWriter(out),
                new PrintWriter(err),
                "bench",
                "--only",
                "writes,postgres",
                "--scale",
                "0.01",
                "--json");

        assertThat(status).as(err.toString()).isZero();
        JsonNode report = Json.STRICT.readTree(out.toString());
        assertThat(report.get("rows").values()).hasSize(2).allSatisfy(row -> assertThat(
                        row.get("result").doubleValue())
                .isEqualTo(row.at("/ledger/value").doubleValue()
                        / row.at("/baseline/value").doubleValue())
                .isPositive());
        assertThat(report.at("/skipped/0").asString()).isEqualTo("postgres needs --database");
    }
}
