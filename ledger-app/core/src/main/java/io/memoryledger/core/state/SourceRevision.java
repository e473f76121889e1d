package io.memoryledger.core.state;

import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.Revision;
import io.memoryledger.core.state.StateTables.RevisionTable;
import org.jspecify.annotations.Nullable;

/** One revision of a source, without its text. */
public record SourceRevision(TenantState state, int row) implements Item {
    @Override
    public int ordinal() {
        return table().item.get(row);
    }

    @Override
    public String id() {
        return source().id();
    }

    @Override
    public boolean hasExposedEdges() {
        return authoredAt().isPresent();
    }

    public Source source() {
        return new Source(state, table().source.get(row));
    }

    public int number() {
        return table().number.get(row);
    }

    public Revision ref() {
        return new Revision(id(), number());
    }

    public @Nullable String channel() {
        return state.tables.labels.nameOrNull(table().channel.get(row));
    }

    /** The id of the key that registered it. */
    public String registrar() {
        return state.tables.labels.name(table().registrar.get(row));
    }

    /** Whether it has fields. */
    public boolean vouched() {
        return table().vouched.isSet(row);
    }

    /** Whether it stands for an imported file, behind which lineage is unknown. */
    public boolean imported() {
        return table().imported.isSet(row);
    }

    /** Of its exact text and fields. */
    public Digest digest() {
        return new Digest(table().digest.get(row));
    }

    private RevisionTable table() {
        return state.tables.revisions;
    }
}
