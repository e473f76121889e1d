package io.memoryledger.api.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.api.Json;
import io.memoryledger.api.event.CaptureEvent.SessionClosed;
import io.memoryledger.api.event.CaptureEvent.SourceRead;
import java.util.List;
import org.junit.jupiter.api.Test;

class UpcastingTest {
    /** An invented history of one type. The second step needs the first, so their order shows. */
    private static final EventFormat THIRD_VERSION = new EventFormat(
            SourceRead.class,
            List.of(
                    v1 -> v1.put("source", "crm"),
                    v2 -> v2.put("revision", v2.required("source").stringValue().length())));

    private static byte[] stored(String type, int version, String data) {
        return "{'tenant':'acme','sequence':4,'type':'%s','version':%d,'at':'2026-01-01T00:00:00Z','actor':'k','data':%s}"
                .formatted(type, version, data)
                .replace('\'', '"')
                .getBytes(UTF_8);
    }

    private static Event read(int version, String data) {
        return Leaf.parse(stored("SourceRead", version, data))
                .decode(Json.STRICT, THIRD_VERSION)
                .event();
    }

    @Test
    void eachVersionGoesThroughTheStepsAfterItAndNoOthers() {
        assertThat(THIRD_VERSION.version()).isEqualTo(3);
        assertThat(read(1, "{'session':'s'}")).isEqualTo(new SourceRead("s", "crm", 3));
        assertThat(read(2, "{'session':'s','source':'ticket'}")).isEqualTo(new SourceRead("s", "ticket", 6));
        assertThat(read(3, "{'session':'s','source':'ticket','revision':9}"))
                .isEqualTo(new SourceRead("s", "ticket", 9));
    }

    @Test
    void aLeafKeepsItsStoredBytesWhenItIsUpcast() {
        byte[] stored = stored("SourceRead", 1, "{'session':'s'}");
        Leaf leaf = Leaf.parse(stored);

        leaf.decode(Json.STRICT, THIRD_VERSION);

        assertThat(leaf.bytes()).isEqualTo(stored);
    }

    @Test
    void aClientIgnoresTheFieldsOfALaterReleaseAndTheReplayDoesNot() {
        byte[] newField = stored("SessionClosed", 1, "{'session':'s','cause':'idle'}");
        byte[] newVersion = stored("SessionClosed", 99, "{'session':'s','cause':'idle'}");
        byte[] newLeafField = stored("SessionClosed", 1, "{'session':'s'},'node':'n1'");

        for (byte[] later : List.of(newField, newVersion, newLeafField)) {
            assertThat(Leaf.decodeKnownFields(later).event()).isEqualTo(new SessionClosed("s"));
            assertThatThrownBy(() -> Leaf.parse(later).decode()).hasMessageFindingMatch("cause|version 99|node");
        }
    }

    @Test
    void aClientStillStopsAtAnUnknownTypeOrAnImpossibleVersion() {
        assertThatThrownBy(() -> Leaf.decodeKnownFields(stored("SessionMerged", 1, "{}")))
                .hasMessageContaining("unknown event SessionMerged");
        assertThatThrownBy(() -> Leaf.decodeKnownFields(stored("SessionClosed", 0, "{'session':'s'}")))
                .hasMessageContaining("version 0");
    }
}
