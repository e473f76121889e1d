package io.memoryledger.core.state;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import io.memoryledger.api.Json;
import io.memoryledger.core.columns.Columns;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.json.JsonMapper;

/** A tenant's state at one sequence. The same events always give the same bytes, so snapshots can be compared. */
public final class Snapshot {
    /** One of another version is not migrated: the state is replayed from the events instead. */
    public static final int VERSION = 7;

    /** Merging fills the collections that the fields start with, and so keeps their order. */
    private static final JsonMapper FIELDS = Json.STRICT
            .rebuild()
            .changeDefaultVisibility(visibility -> visibility.withFieldVisibility(Visibility.ANY))
            .disable(MapperFeature.ALLOW_FINAL_FIELDS_AS_MUTATORS)
            .defaultMergeable(true)
            .withConfigOverride(Map.class, map -> map.setMergeable(true))
            .withConfigOverride(Set.class, set -> set.setMergeable(true))
            .build();

    private final long size;
    private final byte[] smallState;
    private final Columns columns;

    Snapshot(TenantState state) {
        size = state.size();
        smallState = FIELDS.writeValueAsBytes(state.smallState);
        columns = state.tables.columns.freeze();
    }

    /** How many events it covers. */
    public long size() {
        return size;
    }

    public void writeTo(OutputStream stream) throws IOException {
        DataOutputStream out = new DataOutputStream(stream);
        out.writeInt(VERSION);
        out.writeInt(smallState.length);
        out.write(smallState);
        columns.writeTo(out);
        out.flush();
    }

    /** All of it in memory, to compare two states. */
    public byte[] bytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            writeTo(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** It has no checksum of its own: whoever stores one must authenticate it. */
    public static TenantState read(InputStream stream) throws IOException {
        DataInputStream in = new DataInputStream(stream);
        int version = in.readInt();
        if (version != VERSION) {
            throw new IOException("expected a snapshot of version " + VERSION + ", found " + version);
        }
        SmallState smallState = FIELDS.readValue(in.readNBytes(in.readInt()), SmallState.class);
        StateTables tables = new StateTables();
        tables.columns.readFrom(in);
        return new TenantState(tables, smallState);
    }
}
