package io.memoryledger.projections.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.command.Extract;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.GetLineage;
import io.memoryledger.api.query.GetLineage.Hold;
import io.memoryledger.api.query.GetLineage.Lineage;
import io.memoryledger.projections.QueryTestBase;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LineageTest extends QueryTestBase {
    @Test
    void anIncidentsGraphKeepsWhatItHasReturnedAndDrawsExposureThroughTheSession() {
        String note = extracted("ticket", POISON, "wants ledgers sent");
        String beforeSpread = now();
        String session = sessionRecalling("ledgers");
        String suspect = write(session, Write.note("is polite"));
        String action = propose(session, "export", Map.of());
        String incident = quarantine(Items.ofSources("ticket"));
        admin.call(new GiveVerdicts(incident, Items.ofMemories(suspect), Items.NONE, Items.NONE));

        Lineage graph = ask(new GetLineage(incident, null, null, null, null));
        List<String> expected = List.of(
                "ticket derived " + note,
                note + " seen " + session,
                session + " wrote " + suspect,
                session + " asked " + action);
        assertThat(edges(graph)).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(graph.nodes())
                .filteredOn(node -> node.id().equals(suspect))
                .singleElement()
                .satisfies(node -> assertThat(node.holds())
                        .extracting(Hold::status)
                        .containsExactly(Status.SUSPECT, Status.ACTIVE));
        assertThat(edges(ask(new GetLineage(null, "ticket", null, null, null))))
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(edges(ask(new GetLineage(null, "ticket", null, beforeSpread, null))))
                .containsExactly("ticket derived " + note);
        assertThat(edges(ask(new GetLineage(null, null, suspect, null, null))))
                .contains(note + " seen " + session, session + " wrote " + suspect);
    }

    @Test
    void whatIsPastTheLimitIsCounted() {
        admin.call(RegisterSource.of("ticket", POISON));
        admin.call(new Extract(
                "ana",
                "ticket",
                IntStream.range(0, 30).mapToObj(i -> Write.note("part " + i)).toList()));
        Lineage graph = ask(new GetLineage(quarantine(Items.ofSources("ticket")), null, null, null, 10));
        assertThat(graph.nodes()).hasSize(10);
        assertThat(graph.omitted()).isEqualTo(21);
    }

    private static List<String> edges(Lineage graph) {
        return graph.edges().stream()
                .map(edge ->
                        graph.nodes().get(edge.from()).id() + " " + edge.type().wire() + " "
                                + graph.nodes().get(edge.to()).id())
                .toList();
    }
}
