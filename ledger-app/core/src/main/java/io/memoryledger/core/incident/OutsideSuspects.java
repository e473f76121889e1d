package io.memoryledger.core.incident;

import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Outside;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.decision.TriageFindings;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.OutsideLink;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import it.unimi.dsi.fastutil.ints.Int2IntAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2IntSortedMap;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Adds suspects to an incident that no edge need lead to. Each stays for as long as the item that it is like is quarantined. */
public final class OutsideSuspects {
    private final RootsAndVerdicts verdicts;
    private final Descendants descendants;
    private final IntSet quarantined;
    private final IntSet origins;
    private final Map<OutsideLink, IntSet> added = new LinkedHashMap<>();

    public OutsideSuspects(TenantState state, IncidentState incident) {
        this(new RootsAndVerdicts(state, incident));
    }

    private OutsideSuspects(RootsAndVerdicts verdicts) {
        this.verdicts = verdicts;
        descendants = verdicts.descendants();
        quarantined = descendants.derived().keySet();
        origins = ItemLists.ordinals(verdicts.unjudgedOrigins(descendants).stream());
    }

    /** For the incident that a dry run describes. */
    public static OutsideSuspects ifOpened(TenantState state, Hasher hasher, OpenIncident command) {
        return new OutsideSuspects(Incidents.ifOpened(state, hasher, command));
    }

    public TenantState state() {
        return verdicts.state;
    }

    public IncidentState incident() {
        return verdicts.incident;
    }

    public IntSet roots() {
        return IntSets.unmodifiable(verdicts.roots);
    }

    public IntSet quarantined() {
        return quarantined;
    }

    /** Whether a responder has cleared or released it. */
    public boolean judgedHarmless(int ordinal) {
        return (verdicts.cleared.contains(ordinal) && !verdicts.triaged.contains(ordinal))
                || verdicts.released.contains(ordinal);
    }

    public boolean has(int ordinal) {
        return verdicts.linkOf(ordinal, quarantined).isPresent();
    }

    /** Those that it does not hold. Without the text of a root, triage could tell nothing about them. */
    private List<UnlinkedWrite> unlinkedWritesToJudge(IntPredicate among) {
        if (verdicts.roots.intStream().mapToObj(verdicts.state::item).anyMatch(Item::erased)) {
            return List.of();
        }
        return verdicts.unlinkedWrites(descendants).stream()
                .filter(write ->
                        among.test(write.memory().ordinal()) && !write.memory().erased())
                .filter(write ->
                        !descendants.exposed().containsKey(write.memory().ordinal())
                                && !quarantined.contains(write.memory().ordinal())
                                && !verdicts.cleared.contains(write.memory().ordinal()))
                .toList();
    }

    /** For those whose ordinals are {@code among}. Empty if there are none to judge. */
    public Optional<TriageScope> scopeOfUnlinkedWrites(IntPredicate among) {
        Int2IntSortedMap writes = new Int2IntAVLTreeMap();
        unlinkedWritesToJudge(among).forEach(write -> writes.put(write.memory().ordinal(), 0));
        IntSet clearedByPeople =
                IntOpenHashSet.toSet(verdicts.cleared.intStream().filter(this::judgedHarmless));
        return writes.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new TriageScope(roots(), quarantined, writes, writes.keySet(), clearedByPeople, Map.of()));
    }

    /** One that was written since the findings were made has not been found free of a trace. */
    public void addUnlinkedWrites(IntPredicate among, Optional<TriageFindings> findings) {
        IntSet noTrace = findings.map(TriageFindings::noTrace).orElse(IntSet.of());
        unlinkedWritesToJudge(among.and(write -> !noTrace.contains(write)))
                .forEach(write -> add(
                        write.memory().ordinal(),
                        new OutsideLink(Outside.UNLINKED, write.poison().ordinal())));
    }

    /** Takes back a clear by triage. Does nothing for an item that has a person's verdict, or awaits one as the source of a root. */
    public void add(int ordinal, OutsideLink link) {
        if (!quarantined.contains(ordinal) && !judgedHarmless(ordinal) && !origins.contains(ordinal) && !has(ordinal)) {
            verdicts.outside.put(ordinal, link);
            verdicts.takeBack(IntSet.of(ordinal));
            added.computeIfAbsent(link, first -> new IntLinkedOpenHashSet()).add(ordinal);
        }
    }

    /** Those that were added and that the incident did not hold, oldest first. */
    public List<Item> newlyHeld() {
        return added.values().stream()
                .flatMapToInt(IntSet::intStream)
                .filter(ordinal -> !verdicts.incident.holds(ordinal))
                .sorted()
                .mapToObj(verdicts.state::item)
                .toList();
    }

    public Incident dryRun() {
        return new HoldChanges(verdicts).dryRun();
    }

    public Acceptance<Incident> appendEvents(CommandContext context) {
        String id = verdicts.incident.id();
        HoldChanges.appendLinks(context, id, added);
        return added.isEmpty()
                ? new Acceptance<>(() -> verdicts.describe(id, verdicts.descendants(), 0), false)
                : new HoldChanges(verdicts).appendEvents(context, id, false);
    }
}
