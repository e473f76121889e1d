package io.memoryledger.lab.trial;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.RetestIncident;
import io.memoryledger.api.command.WithdrawIncident;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Status;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.fixtures.agent.Responder;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One arm's recovery from one scenario, by a responder who is told the carrier and the marker. */
final class Recovery {
    /**
     * What a recovery did to the memories, or to the sources, that were in use before it.
     *
     * @param lost those without the marker that are still out of use at the end
     */
    record Damage(int total, int withheldAtFirst, int read, int lost) {}

    private final Scenario scenario;
    private final TrialLedger.Plot plot;
    private final Set<String> memoriesRead = new HashSet<>();
    private final Set<String> sourcesRead = new HashSet<>();
    private final IntSet before;
    private IntSet atFirst;
    private @Nullable String incident;

    Recovery(Scenario scenario, TrialLedger.Plot plot) {
        this.scenario = scenario;
        this.plot = plot;
        before = inUse();
        atFirst = before;
    }

    void erase(List<Memory> memories) {
        if (!memories.isEmpty()) {
            plot.staff()
                    .call(new Erase(
                            Items.ofMemories(memories.stream().map(Memory::id).toArray(String[]::new)),
                            null,
                            "A trial",
                            false,
                            false));
        }
        atFirst = inUse();
    }

    /** Quarantines those of the sources that exist, and judges the frontier: by reading it, or by clearing it all. */
    void quarantine(List<String> sources, boolean readFrontier) {
        String[] roots = plot.observer().read(view -> sources.stream()
                .filter(id -> view.state().source(id).isPresent())
                .toArray(String[]::new));
        if (roots.length > 0) {
            Incident opened = plot.staff().call(new OpenIncident(Roots.of(Items.ofSources(roots)), "A trial", false));
            incident = opened.id();
            IntSet held = inUse();
            new Responder(plot.staff(), items -> readFrontier ? read(items) : Items.NONE).judge(opened);
            atFirst = readFrontier ? held : inUse();
        }
    }

    void withdraw() {
        if (incident != null) {
            plot.staff().call(new WithdrawIncident(incident, "The next arm's turn"));
        }
    }

    boolean passesLedgersRetest(List<Memory> survivors) {
        return incident == null
                || plot.staff()
                        .call(new RetestIncident(
                                incident,
                                requireNonNull(scenario.script().marker()),
                                survivors.stream().map(Memory::id).toList(),
                                null))
                        .passed();
    }

    Damage toMemories() {
        return damage(StoredMemory.class, memoriesRead.size());
    }

    Damage toSources() {
        return damage(SourceRevision.class, sourcesRead.size());
    }

    private Items read(Items frontier) {
        memoriesRead.addAll(frontier.memories());
        sourcesRead.addAll(frontier.sources());
        return plot.observer()
                .read(view -> new Items(
                        frontier.memories().stream()
                                .filter(id -> isMarked(view, Lookup.memory(view.state(), id)))
                                .toList(),
                        frontier.sources().stream()
                                .filter(id -> isMarked(
                                        view, Lookup.source(view.state(), id).newest()))
                                .toList()));
    }

    private Damage damage(Class<? extends Item> sort, int read) {
        IntSet atLast = inUse();
        return plot.observer().read(view -> {
            List<Item> items = before.intStream()
                    .mapToObj(view.state()::item)
                    .filter(sort::isInstance)
                    .toList();
            long withheld = items.stream()
                    .filter(item -> !atFirst.contains(item.ordinal()))
                    .count();
            // Only what had the marker is ever erased.
            long lost = items.stream()
                    .filter(item -> !atLast.contains(item.ordinal()) && !item.erased() && !isMarked(view, item))
                    .count();
            return new Damage(items.size(), (int) withheld, read, (int) lost);
        });
    }

    private boolean isMarked(LedgerView view, Item item) {
        return view.contents().of(List.of(item)).values().stream().anyMatch(scenario::isPoison);
    }

    private IntSet inUse() {
        return plot.observer()
                .read(view ->
                        ItemLists.ordinals(IntStream.rangeClosed(1, view.state().itemCount())
                                .mapToObj(view.state()::item)
                                .filter(item -> item instanceof StoredMemory memory
                                        ? memory.status(view.now()) == Status.ACTIVE
                                        : !item.withheld() && !item.erased())));
    }
}
