package io.memoryledger.core.incident;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.event.IncidentEvent.TombstoneLifted;
import io.memoryledger.api.event.IncidentEvent.VerdictsGiven;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Items;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.Lookup;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A responder's verdicts. All those of one call are checked against the incident as it stood before it. */
public final class Verdicts {
    private final TenantState state;
    private final IncidentState incident;
    private final RootsAndVerdicts rootsAndVerdicts;
    private final IntSet origins;

    private Verdicts(TenantState state, IncidentState incident) {
        this.state = state;
        this.incident = incident;
        rootsAndVerdicts = new RootsAndVerdicts(state, incident);
        origins = ItemLists.ordinals(rootsAndVerdicts.unjudgedOrigins(rootsAndVerdicts.descendants()).stream());
    }

    public static Acceptance<Incident> give(CommandContext context, GiveVerdicts command) {
        requireOneVerdictEach(command);
        return new Verdicts(context.state(), Incidents.notWithdrawn(context.state(), command.id()))
                .apply(context, command);
    }

    private Acceptance<Incident> apply(CommandContext context, GiveVerdicts command) {
        String id = command.id();
        IntSet cleared = ItemLists.ordinals(toJudge(command.clear(), incident.cleared(), "clear"));
        IntSet confirmed = RootSelection.withLaterRevisions(toJudge(command.confirm(), incident.roots(), "confirm"));
        command.release().memories().forEach(this::requireReleasableMemory);
        command.release().sources().forEach(this::requireReleasableSource);
        Items released = new Items(
                command.release().memories().stream()
                        .distinct()
                        .filter(memory -> !incident.released()
                                .contains(Lookup.memory(state, memory).ordinal()))
                        .toList(),
                command.release().sources().stream()
                        .distinct()
                        .filter(incident.tombstones()::contains)
                        .toList());
        if (!cleared.isEmpty() || !confirmed.isEmpty() || released.size() > 0) {
            context.append(
                    new VerdictsGiven(id, ItemLists.refs(state, cleared), ItemLists.refs(state, confirmed), released));
        }
        rootsAndVerdicts.cleared.addAll(cleared);
        released.memories()
                .forEach(memory -> rootsAndVerdicts.released.add(
                        Lookup.memory(state, memory).ordinal()));
        rootsAndVerdicts.addRoots(id, confirmed, true).ifPresent(context::append);
        released.sources().forEach(source -> context.append(new TombstoneLifted(id, source)));
        return new HoldChanges(rootsAndVerdicts).appendEvents(context, id, false);
    }

    /** The memories and revisions that this verdict changes; {@code judged} are those that have had it already. */
    private Stream<Item> toJudge(Items items, IntSet judged, String verdict) {
        Stream<List<? extends Item>> named = Stream.concat(
                items.memories().stream().map(id -> List.of(Lookup.memory(state, id))),
                items.sources().stream().map(id -> Lookup.source(state, id).revisionsFrom(1)));
        return named.flatMap(versions -> {
            List<? extends Item> open = versions.stream()
                    .filter(item -> incident.suspect().contains(item.ordinal()) || origins.contains(item.ordinal()))
                    .toList();
            if (open.isEmpty() && versions.stream().noneMatch(item -> judged.contains(item.ordinal()))) {
                throw RefusalCode.CONFLICT.because(
                        verdict + ": '" + versions.get(0).id() + "' is not a suspect of this incident");
            }
            return open.stream();
        });
    }

    private void requireReleasableMemory(String id) {
        int ordinal = Lookup.memory(state, id).ordinal();
        if (incident.roots().contains(ordinal)) {
            throw RefusalCode.CONFLICT.because(
                    "release: '" + id + "' is a root; withdraw the incident if it is harmless");
        }
        if (!incident.quarantined().contains(ordinal) && !incident.released().contains(ordinal)) {
            throw notQuarantined(id);
        }
    }

    private void requireReleasableSource(String id) {
        if (!incident.tombstones().contains(id)
                && Lookup.source(state, id).newestFirst().noneMatch(revision -> incident.quarantined()
                        .contains(revision.ordinal()))) {
            throw notQuarantined(id);
        }
    }

    private static LedgerException notQuarantined(String id) {
        return RefusalCode.CONFLICT.because("release: '" + id + "' is not quarantined by this incident");
    }

    private static void requireOneVerdictEach(GiveVerdicts command) {
        List<Items> verdicts = List.of(command.clear(), command.confirm(), command.release());
        if (verdicts.stream().allMatch(items -> items.size() == 0)) {
            throw RefusalCode.INVALID_REQUEST.because("clear, confirm and release are all empty");
        }
        for (Function<Items, List<String>> ids :
                List.<Function<Items, List<String>>>of(Items::memories, Items::sources)) {
            Set<String> named = new HashSet<>();
            verdicts.stream()
                    .flatMap(items -> ids.apply(items).stream().distinct())
                    .filter(id -> !named.add(id))
                    .findFirst()
                    .ifPresent(id -> {
                        throw RefusalCode.INVALID_REQUEST.because("'" + id + "' is given two verdicts");
                    });
        }
    }
}
