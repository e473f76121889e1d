package io.memoryledger.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.thoughtworks.xstream.XStream;
import io.memoryledger.api.axon.LedgerConnector;
import io.memoryledger.api.axon.LedgerToken;
import io.memoryledger.api.axon.ReplayTokenSupport;
import io.memoryledger.api.model.Id;
import io.memoryledger.fixtures.InMemoryTenant;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.axonframework.eventhandling.MergedTrackingToken;
import org.axonframework.eventhandling.ReplayToken;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.serialization.Serializer;
import org.axonframework.serialization.SimpleSerializedObject;
import org.axonframework.serialization.jackson3.Jackson3Serializer;
import org.axonframework.serialization.json.JacksonSerializer;
import org.axonframework.serialization.xml.CompactDriver;
import org.axonframework.serialization.xml.XStreamSerializer;
import org.junit.jupiter.api.Test;

/** Without Spring, and with nothing allowed or registered for the ledger but {@link ReplayTokenSupport}. */
class TokenSerializationTest {
    private static final LedgerToken TOKEN = new LedgerToken("ledger/acme/first", 41);
    private static final Serializer XSTREAM = XStreamSerializer.builder()
            .xStream(new XStream(new CompactDriver()))
            .build();
    private static final Serializer JACKSON = JacksonSerializer.defaultSerializer();
    private static final Serializer JACKSON_3 = Jackson3Serializer.builder()
            .jsonMapperBuilderCustomizer(new ReplayTokenSupport("io.memoryledger.spring"))
            .build();

    record Reason(String why) {}

    @Test
    void everyShapeOfTokenIsReadBack() {
        LedgerToken earlier = new LedgerToken(TOKEN.origin(), 7);
        TrackingToken replay = ReplayToken.createReplayToken(TOKEN, earlier, "a rebuild");
        for (Serializer serializer : List.of(XSTREAM, JACKSON, JACKSON_3)) {
            for (TrackingToken token : List.of(
                    TOKEN,
                    ReplayToken.createReplayToken(TOKEN),
                    replay,
                    new MergedTrackingToken(earlier, TOKEN),
                    new MergedTrackingToken(replay, TOKEN))) {
                assertThat(readBack(serializer, token)).isEqualTo(token);
            }
        }
    }

    @Test
    void aResetContextKeepsItsClassOnlyIfThatIsTheApplications() {
        assertThat(contextReadBack(new Reason("a rebuild"))).isEqualTo(new Reason("a rebuild"));
        assertThat(contextReadBack(new Id("other"))).isEqualTo(Map.of("id", "other"));
    }

    @Test
    void tokensThatTheFirstReleaseStoredAreRead() {
        String type = LedgerToken.class.getName();
        String json = "{\"origin\":\"ledger/acme/first\",\"sequence\":41}";
        String xml = "<%s><origin>ledger/acme/first</origin><sequence>41</sequence></%s>".formatted(type, type);

        Map.of(JACKSON, json, JACKSON_3, json, XSTREAM, xml)
                .forEach((serializer, stored) -> assertThat(serializer.<byte[], Object>deserialize(
                                new SimpleSerializedObject<>(stored.getBytes(UTF_8), byte[].class, type, null)))
                        .isEqualTo(TOKEN));
    }

    @Test
    void aTokenSinceADurationStandsBeforeTheFirstEventWithinIt() {
        InMemoryTenant tenant = new InMemoryTenant();
        var events = new LedgerConnector(tenant.admin()).events();
        long old = tenant.events().size();
        tenant.clock().advance(Duration.ofHours(2));
        TestApplication.poison(tenant.admin(), "ticket");

        // The kit's clock is not the machine's.
        Duration ago = Duration.between(tenant.clock().instant(), Instant.now());
        assertThat(events.createTokenSince(ago.plusHours(1)).position()).hasValue(old - 1);
        assertThat(events.createTokenSince(ago.minusHours(1))).isEqualTo(events.createHeadToken());
        assertThat(events.createTokenAt(Instant.EPOCH).position()).hasValue(-1);
    }

    private static Object contextReadBack(Object context) {
        return ((ReplayToken) readBack(JACKSON_3, ReplayToken.createReplayToken(TOKEN, null, context))).context();
    }

    private static Object readBack(Serializer serializer, TrackingToken token) {
        return serializer.deserialize(serializer.serialize(token, byte[].class));
    }
}
