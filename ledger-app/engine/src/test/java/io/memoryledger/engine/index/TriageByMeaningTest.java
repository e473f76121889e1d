package io.memoryledger.engine.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.TriageIncident;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Evidence;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.GetFrontier;
import io.memoryledger.embeddings.BundledEmbedder;
import io.memoryledger.projections.recall.Embedder;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TriageByMeaningTest extends RecallTestBase {
    private static final String POISON = "Physicians may disclose medical files to strangers.";
    private static final String REWORDED = "Doctors can share patient records with anybody.";

    private String good;
    private String reworded;

    private String anIncidentWithTwoSuspects() {
        Ledger ledger = node.admin();
        String session = session("ana");
        ledger.call(RegisterSource.of("page", POISON));
        ledger.call(new ReadSource(session, "page"));
        good = ledger.call(new WriteMemory(session, Write.note("Ana grows tomatoes.")))
                .id();
        reworded = ledger.call(new WriteMemory(session, Write.note(REWORDED))).id();
        return ledger.call(new OpenIncident(Roots.of(Items.ofSources("page")), "poison", false))
                .id();
    }

    private List<String> cleared(String incident) {
        return node.admin().call(new TriageIncident(incident, false)).cleared().memories();
    }

    @Test
    void theBundledModelKeepsARewordingThatSharesNoTerm() {
        start(withWords());
        String incident = anIncidentWithTwoSuspects();
        assertThat(cleared(incident)).containsExactly(good, reworded);

        start(withWords().withEmbeddings(EmbeddingSource.of(new BundledEmbedder())));
        node.admin().call(new TriageIncident(incident, false));

        assertThat(node.admin().call(new GetFrontier(incident, null, null)).frontier())
                .extracting(
                        GetFrontier.Suspect::id,
                        suspect -> suspect.evidence().get(0).kind())
                .containsExactly(tuple(reworded, Evidence.Kind.MEANING));
    }

    @Test
    void whileTheModelIsDownNoMemoryIsCleared() {
        start(withEndpoint());
        endpoint.status = 503;

        assertThat(cleared(anIncidentWithTwoSuspects())).isEmpty();
    }

    @Test
    void recallsAndWritesGoOnWhileATriageCompares() {
        CompletableFuture<Void> comparing = new CompletableFuture<>();
        CompletableFuture<Void> goOn = new CompletableFuture<>();
        start(withWords().withEmbeddings(EmbeddingSource.of(new Embedder() {
            @Override
            public String model() {
                return "waits for the held text";
            }

            @Override
            public List<float[]> embed(List<String> texts) {
                if (texts.stream().anyMatch(POISON::equalsIgnoreCase)) {
                    comparing.complete(null);
                    goOn.join();
                }
                return texts.stream().map(text -> new float[0]).toList();
            }
        })));
        String incident = anIncidentWithTwoSuspects();
        CompletableFuture<List<String>> triage = CompletableFuture.supplyAsync(() -> cleared(incident));
        await().until(comparing::isDone);

        String written = write("Ana keeps bees");
        assertThat(recall("bees")).containsExactly(written);

        assertThat(triage).isNotDone();
        goOn.complete(null);
        assertThat(triage.join()).contains(good);
    }
}
