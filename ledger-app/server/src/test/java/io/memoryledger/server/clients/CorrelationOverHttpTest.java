package io.memoryledger.server.clients;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Correlation;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.Extract;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.ListEvents;
import io.memoryledger.server.cli.Cli;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CorrelationOverHttpTest {
    private final Cli tenant = Cli.ofNewTenant();
    private final Ledger ledger = tenant.client();

    @Test
    void theIdsAreStoredWithEveryEventOfTheirCallAndOfNoOther() {
        var ids = new Correlation(UUID.randomUUID().toString(), "0af7651916cd43dd8448eb211c80319c");
        ledger.call(RegisterSource.of("ticket", "The charge appears twice."));
        long from = ledger.call(new ListEvents(0L, 1)).size();

        ledger.withCorrelation(ids).call(new Extract("ana", "ticket", List.of(Write.note("Charged twice."))));

        assertThat(eventsFrom(from))
                .hasSizeGreaterThan(2)
                .extracting(RecordedEvent::correlation)
                .containsOnly(ids);
        assertThat(eventsFrom(0).get((int) from - 1).correlation()).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ana@example.invalid", "4111111111111111", "0af7651916cd43dd8448eb211c80319c0"})
    void aHeaderThatCouldBeTextIsRefusedAndNothingIsStored(String id) throws Exception {
        int before = eventsFrom(0).size();
        HttpResponse<String> response = HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create(tenant.url() + "/v1/sessions"))
                                .header("Authorization", "Bearer " + tenant.key())
                                .header("Content-Type", "application/json")
                                .header(Correlation.TRACE_HEADER, id)
                                .POST(HttpRequest.BodyPublishers.ofString("{\"subject\": \"ana\"}"))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());

        assertThat(response.statusCode()).isEqualTo(400);
        assertThat(response.body()).contains("the trace id must be a UUID").doesNotContain(id);
        assertThat(eventsFrom(0)).hasSize(before);
    }

    private List<RecordedEvent> eventsFrom(long sequence) {
        return ledger.call(new ListEvents(sequence, null)).events().stream()
                .map(entry ->
                        Leaf.parse(Base64.getDecoder().decode(entry.leaf())).decode())
                .toList();
    }
}
