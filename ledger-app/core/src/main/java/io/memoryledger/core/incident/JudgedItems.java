package io.memoryledger.core.incident;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Items;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Source;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.Lookup;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Works out which memories and revisions a call clears and confirms. A verdict that is repeated comes to none. */
final class JudgedItems {
    private final RootsAndVerdicts before;
    private final TenantState state;
    private final IncidentState incident;
    private final IntSet origins;

    JudgedItems(RootsAndVerdicts before, Descendants descendants) {
        this.before = before;
        state = before.state;
        incident = before.incident;
        origins = ItemLists.ordinals(before.unjudgedOrigins(descendants).stream());
    }

    IntSet cleared(GiveVerdicts command) {
        return ItemLists.ordinals(
                named(command.clear(), command.clearRevisions()).flatMap(this::toClear));
    }

    IntSet confirmed(GiveVerdicts command) {
        return RootSelection.withLaterRevisions(
                named(command.confirm(), command.confirmRevisions()).flatMap(this::toConfirm));
    }

    /** For each name, the items that it could mean. */
    private Stream<List<? extends Item>> named(Items items, List<Revision> revisions) {
        return Stream.<Stream<List<? extends Item>>>of(
                        items.memories().stream().map(id -> List.of(Lookup.memory(state, id))),
                        items.sources().stream()
                                .map(id -> Lookup.source(state, id).revisionsFrom(1)),
                        revisions.stream().map(revision -> List.of(find(revision))))
                .flatMap(Function.identity());
    }

    private SourceRevision find(Revision revision) {
        Source source = Lookup.source(state, revision.source());
        if (revision.revision() > source.newest().number()) {
            throw Lookup.missing("revision " + revision.revision() + " of the source", source.id());
        }
        return source.revision(revision.revision());
    }

    /** With nothing left to judge, a clear makes a verdict of triage the responder's own. */
    private Stream<? extends Item> toClear(List<? extends Item> meant) {
        boolean anyAwaits = meant.stream().anyMatch(this::awaitsVerdict);
        List<? extends Item> open = meant.stream()
                .filter(item ->
                        anyAwaits ? awaitsVerdict(item) : incident.triaged().contains(item.ordinal()))
                .toList();
        if (open.size() > 1) {
            throw RefusalCode.CONFLICT.because("clear: the source '"
                    + meant.get(0).id() + "' has " + open.size() + " revisions to judge, from revision "
                    + ((SourceRevision) open.get(0)).number() + " on; read each, and name it in clearRevisions");
        }
        if (open.isEmpty() && meant.stream().noneMatch(this::clearStands)) {
            throw notSuspect("clear", meant);
        }
        return open.stream();
    }

    /** With nothing left to judge, a confirmation takes a clear or a release back. */
    private Stream<? extends Item> toConfirm(List<? extends Item> meant) {
        List<? extends Item> open = meant.stream().filter(this::awaitsVerdict).toList();
        if (!open.isEmpty() || meant.stream().anyMatch(this::isRoot)) {
            return open.stream();
        }
        List<? extends Item> freed = meant.stream()
                .filter(item -> incident.cleared().contains(item.ordinal())
                        || incident.released().contains(item.ordinal()))
                .toList();
        if (freed.isEmpty()) {
            throw notSuspect("confirm", meant);
        }
        return freed.stream();
    }

    private boolean awaitsVerdict(Item item) {
        return incident.suspect().contains(item.ordinal()) || origins.contains(item.ordinal());
    }

    private boolean clearStands(Item item) {
        return incident.cleared().contains(item.ordinal()) && !before.isPoisonItself(item);
    }

    private boolean isRoot(Item item) {
        return incident.roots().contains(item.ordinal());
    }

    private static LedgerException notSuspect(String verdict, List<? extends Item> meant) {
        String revision = meant.size() == 1 && meant.get(0) instanceof SourceRevision one
                ? "revision " + one.number() + " of "
                : "";
        return RefusalCode.CONFLICT.because(
                verdict + ": " + revision + "'" + meant.get(0).id() + "' is not a suspect of this incident");
    }
}
