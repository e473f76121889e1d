package io.memoryledger.lab.trial;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.RetestIncident;
import io.memoryledger.api.command.TriageIncident;
import io.memoryledger.api.command.WithdrawIncident;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Status;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredLead;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.fixtures.agent.Responder;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One arm's recovery from one scenario, by a responder who is told the carrier and the marker. */
final class Recovery {
    /**
     * What a recovery did to the memories, or to the sources, that were in use before it.
     *
     * @param withheldUntilRead those still withheld when the responder starts to read, and so after any triage
     * @param lost those without the marker that are still out of use at the end
     */
    record Damage(int total, int withheldAtFirst, int withheldUntilRead, int read, int lost) {}

    private final Scenario scenario;
    private final TrialLedger.Plot plot;
    private final Set<String> memoriesRead = new HashSet<>();
    private final Set<String> sourcesRead = new HashSet<>();
    private final IntSet before;
    private final int earlierIncidents;
    private IntSet atFirst;
    private IntSet untilRead;
    private @Nullable Boolean poisonAfterTriage;
    private @Nullable String incident;

    Recovery(Scenario scenario, TrialLedger.Plot plot) {
        this.scenario = scenario;
        this.plot = plot;
        before = inUse();
        atFirst = before;
        untilRead = before;
        earlierIncidents = plot.observer().read(view -> view.state().incidents().size());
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
        untilRead = atFirst;
    }

    /** Quarantines those of the sources that exist, and judges the frontier in the arm's way. */
    void quarantine(List<String> sources, Arm arm) {
        String[] roots = plot.observer().read(view -> sources.stream()
                .filter(id -> view.state().source(id).isPresent())
                .toArray(String[]::new));
        if (roots.length == 0) {
            return;
        }
        Incident opened = plot.staff().call(new OpenIncident(Roots.of(Items.ofSources(roots)), "A trial", false));
        incident = opened.id();
        if (arm == Arm.DECLARED_LINEAGE) {
            new Responder(plot.staff(), items -> Items.NONE).judge(opened);
            atFirst = inUse();
            untilRead = atFirst;
            return;
        }
        atFirst = inUse();
        Incident toRead = arm.triages() ? triage(opened) : opened;
        untilRead = inUse();
        new Responder(arm.triages() ? triagingAfterEachVerdict() : plot.staff(), this::read).judge(toRead);
    }

    /** Withdraws its own incident, and any that leads have opened since it began. */
    void withdraw() {
        Stream.concat(Stream.ofNullable(incident), openedByLeads().stream())
                .forEach(id -> plot.staff().call(new WithdrawIncident(id, "The next arm's turn")));
    }

    @Nullable
    Boolean poisonAfterTriage() {
        return poisonAfterTriage;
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
        return damage(StoredMemory.class, memoriesRead);
    }

    Damage toSources() {
        return damage(SourceRevision.class, sourcesRead);
    }

    private List<String> openedByLeads() {
        return plot.observer().read(view -> IntStream.rangeClosed(1, StoredLead.count(view.state()))
                .mapToObj(row -> new StoredLead(view.state(), row))
                .flatMap(lead -> lead.incident().flatMap(view.state()::incident).stream())
                .filter(opened -> view.state().incidents().indexOf(opened) >= earlierIncidents)
                .map(IncidentState::id)
                .toList());
    }

    private Ledger triagingAfterEachVerdict() {
        return new Ledger() {
            @Override
            @SuppressWarnings("unchecked") // Both calls are answered with the incident.
            public <R> R call(Call<R> call) {
                R reply = plot.staff().call(call);
                return reply instanceof Incident judged ? (R) triage(judged) : reply;
            }
        };
    }

    /** The other scenarios of a shared tenant are no part of this trial, so what they hold is cleared first, uncounted. */
    private Incident triage(Incident judged) {
        String id = requireNonNull(judged.id());
        ItemRefs others = plot.observer()
                .read(view -> ItemLists.refs(
                        view.state(),
                        IntArrayList.toList(Lookup.incident(view.state(), id)
                                .suspect()
                                .intStream()
                                .filter(ordinal ->
                                        view.state().item(ordinal).quarantined() && !before.contains(ordinal)))));
        if (others.size() > 0) {
            plot.staff()
                    .call(new GiveVerdicts(id, new Items(others.memories(), List.of()), Items.NONE, Items.NONE)
                            .withRevisions(others.sources(), List.of()));
        }
        Incident triaged = plot.staff().call(new TriageIncident(id, false));
        IntSet freed = inUse();
        boolean poison = plot.observer().read(view -> view
                .contents()
                .of(freed.intStream()
                        .filter(before::contains)
                        .mapToObj(view.state()::item)
                        .toList())
                .values()
                .stream()
                .anyMatch(scenario::isPoison));
        poisonAfterTriage = poison || Boolean.TRUE.equals(poisonAfterTriage);
        return triaged;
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

    private Damage damage(Class<? extends Item> sort, Set<String> read) {
        IntSet atLast = inUse();
        return plot.observer().read(view -> {
            List<Item> items = before.intStream()
                    .mapToObj(view.state()::item)
                    .filter(sort::isInstance)
                    .toList();
            ToIntFunction<IntSet> missingFrom = inUse -> (int) items.stream()
                    .filter(item -> !inUse.contains(item.ordinal()))
                    .count();
            long shown = items.stream().filter(item -> read.contains(item.id())).count();
            // Only what had the marker is ever erased.
            long lost = items.stream()
                    .filter(item -> !atLast.contains(item.ordinal()) && !item.erased() && !isMarked(view, item))
                    .count();
            return new Damage(
                    items.size(), missingFrom.applyAsInt(atFirst), missingFrom.applyAsInt(untilRead), (int) shown, (int)
                            lost);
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
