package io.memoryledger.server.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Json;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.server.Main;
import io.memoryledger.server.bench.Row.Target;
import io.memoryledger.server.node.LedgerNode;
import io.memoryledger.server.node.NodeSettings;
import io.memoryledger.server.node.Tenant;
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
    private static final Figure TEN_MILLIS = Figure.of(10, "ms");

    @Test
    void aRowIsMetOnlyOnTheRightSideOfItsTarget() {
        Row slow = Row.ratio("a <b>", Figure.of(20, "ms"), "baseline", TEN_MILLIS, Target.atMost(1.5));
        Row many = Row.ratio("c", Figure.of(20, "/s"), "baseline", Figure.of(10, "/s"), Target.atLeast(1));

        assertThat(slow.verdict()).isEqualTo("2.00x, target <= 1.5x: MISSED");
        assertThat(slow.margin()).isEqualTo(0.75);
        assertThat(many.verdict()).isEqualTo("2.00x, target >= 1x: met");
        assertThat(Chart.of(List.of(slow, many)))
                .contains("a &lt;b&gt;", "MISSED")
                .doesNotContain("<b>");
    }

    @Test
    void aCorpusHasAsManySourcesAsMemoriesAndARecallInEachSession(@TempDir Path folder) {
        Rig rig = new Rig(folder, folder, Sentences.madeUp(), 1, new PrintWriter(new StringWriter()));

        try (LedgerNode node = LedgerNode.open(NodeSettings.in(new Corpus(100, 4).build(rig, "off")))) {
            Tenant tenant = node.tenant("default");
            Map<String, Long> events = tenant.events()
                    .between(0, tenant.size())
                    .collect(Collectors.groupingBy(RecordedEvent::type, Collectors.counting()));

            assertThat(events)
                    .containsEntry("MemoryWritten", 100L)
                    .containsEntry("SourceRegistered", 100L)
                    .containsEntry("MemoriesRecalled", 20L);
            assertThat(tenant.<Integer>read(
                            view -> view.state().memoriesOf(Corpus.subject(3)).size()))
                    .isEqualTo(25);
        }
    }

    @Test
    void theWriteRowsRunAgainstARealServerAndRowsWithoutTheirMeansAreNamed() {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();

        int status = Main.run(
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
