package io.memoryledger.core.source;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.Digest;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.decision.WithheldException;
import io.memoryledger.core.state.Source;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What may not come in again, or be used, while an incident stands. */
public final class Tombstones {
    private Tombstones() {}

    /** Refuses to read or cite a source whose newest revision is not fit to be seen. */
    public static void checkUsable(Source source) {
        refuseTombstoned(source.state(), source.id());
        refuseHeld(source.newest());
        refuseErased(source.newest());
    }

    /** A readmitted subject's source is in use again, but its earlier revisions have no text. */
    public static void refuseErased(SourceRevision revision) {
        if (revision.destroyed()) {
            throw RefusalCode.SOURCE_TOMBSTONED.because(
                    "revision " + revision.number() + " of the source '" + revision.id() + "' is erased");
        }
    }

    /** Refuses to register this content under this id. */
    public static void checkAdmissible(CommandContext context, String id, Content.OfSource content) {
        checkAdmissible(
                context.state(),
                id,
                context.hasher().ofSource(content),
                context.hasher().fingerprint(content.text()));
    }

    public static void checkAdmissible(TenantState state, String id, Digest digest, @Nullable Digest fingerprint) {
        refuseTombstoned(state, id);
        Optional<Source> known = state.source(id);
        List<SourceRevision> held = known.map(Source::withheldRevisions).orElse(List.of());
        held.stream().filter(revision -> !revision.quarantined()).forEach(Tombstones::refuseHeld);
        // A source that keeps its text makes no new copy. A released one may also go back to any good revision.
        List<SourceRevision> good = known.stream()
                .flatMap(source -> held.isEmpty() ? Stream.of(source.newest()) : source.newestFirst())
                .filter(revision -> !revision.withheld())
                .toList();
        if (good.stream().noneMatch(revision -> revision.digest().equals(digest))) {
            held.stream().filter(revision -> revision.digest().equals(digest)).forEach(Tombstones::refuseHeld);
            refuseCopy(state, markOf(id, digest));
        }
        if (good.stream().noneMatch(revision -> revision.fingerprint().equals(Optional.ofNullable(fingerprint)))) {
            refuseCopy(state, fingerprint);
        }
    }

    /** Identifies one content under one source id, to bar it once a restore has lost that revision. It is stored. */
    public static Digest markOf(String id, Digest content) {
        return new Digest(content.bits() ^ id.hashCode());
    }

    public static void refuseCopy(TenantState state, @Nullable Digest fingerprint) {
        if (fingerprint != null && state.isQuarantinedText(fingerprint)) {
            IntSet originals = ItemLists.ordinals(state.copies(fingerprint));
            throw new WithheldException(
                    RefusalCode.SOURCE_TOMBSTONED,
                    "text is a copy of something that is quarantined",
                    state,
                    incident -> incident.bars(fingerprint)
                            || originals.intStream().anyMatch(incident.quarantined()::contains));
        }
    }

    private static void refuseTombstoned(TenantState state, String id) {
        if (state.isTombstoned(id)) {
            throw new WithheldException(
                    RefusalCode.SOURCE_TOMBSTONED,
                    "the source '" + id + "' is tombstoned"
                            + (awaitsReadmission(state, id)
                                    ? ", as its subject was erased; if they are back, readmit them"
                                    : ""),
                    state,
                    incident -> incident.tombstones().contains(id));
        }
    }

    private static boolean awaitsReadmission(TenantState state, String id) {
        return state.source(id)
                .filter(Source::erased)
                .map(Source::subject)
                .filter(state.pastErasures()::include)
                .isPresent();
    }

    private static void refuseHeld(SourceRevision revision) {
        if (revision.withheld()) {
            boolean quarantined = revision.quarantined();
            throw new WithheldException(
                    quarantined ? RefusalCode.SOURCE_TOMBSTONED : RefusalCode.SOURCE_WITHHELD,
                    "revision " + revision.number() + " of the source '" + revision.id() + "' is "
                            + (quarantined ? "quarantined" : "suspect, and waits for a verdict"),
                    revision.state(),
                    incident -> incident.holds(revision.ordinal()));
        }
    }
}
