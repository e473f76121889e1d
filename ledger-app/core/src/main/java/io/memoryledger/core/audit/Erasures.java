package io.memoryledger.core.audit;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.Erase.Erased;
import io.memoryledger.api.event.AuditEvent.ItemsErased;
import io.memoryledger.api.model.Items;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.incident.Descendants;
import io.memoryledger.core.incident.RootsAndVerdicts;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.Source;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.twins.ErasedTwins;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.Lookup;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Destroys content. Events, lineage and holds stay as they are. */
public final class Erasures {
    private Erasures() {}

    public static Acceptance<Erased> erase(CommandContext context, Erase command) {
        TenantState state = context.state();
        Descendants descendants = new Descendants(
                state,
                ErasedTwins.addedTo(
                        seeds(state, command), context, command.items().memories()),
                IntSet.of(),
                IntSet.of());
        IntSet notYetErased = notYetErased(state, descendants.derived());
        if (!command.force()) {
            state.incidents().stream()
                    .filter(incident -> notYetErased.intStream().anyMatch(incident::holds))
                    .forEach(incident -> refuseWhileJudging(state, incident));
        }
        Stream<Long> markers = markersOf(state, descendants.derived().keySet());
        List<Long> relatedContents =
                Stream.concat(markers, ownTexts(state, command.subject())).toList();
        Set<Long> contents = new TreeSet<>();
        for (List<Long> lot : context.contents().inLots(relatedContents, Long::longValue)) {
            contents.addAll(context.contents().readAll(lot).keySet());
        }
        // A newer backup may still have these.
        relatedContents.stream().filter(state::hasLostTextOf).forEach(contents::add);
        notYetErased.forEach((int ordinal) -> contents.add(state.item(ordinal).sequence()));
        boolean hidesId = command.subject() != null && !state.subjects().erased(command.subject());
        boolean recorded = !command.dryRun() && (hidesId || !contents.isEmpty());
        if (recorded) {
            context.append(
                    new Content.OfText(command.reason()),
                    commitment -> new ItemsErased(
                            ItemLists.items(state, notYetErased),
                            command.subject(),
                            List.copyOf(contents),
                            commitment));
        }
        IntSet exposed = notYetErased(state, descendants.exposed());
        Items erased = ItemLists.items(state, descendants.derived().keySet());
        // Events about its subject can come before it, and none after.
        return new Acceptance<>(
                () -> new Erased(erased, ItemLists.items(state, exposed), recorded ? state.size() - 1L : null), false);
    }

    /**
     * Erases again, in a restored history. A source that it lacks is barred by its id.
     *
     * @param shared how many events it has in common with the erasure's history; later sequences mean other events
     */
    public static void repeat(CommandContext context, ItemsErased erased, Content reason, long shared) {
        TenantState state = context.state();
        String subject = erased.subject() == null ? null : state.subjects().handleOf(erased.subject());
        Set<String> sources = new LinkedHashSet<>(erased.items().sources());
        List<Item> seeds = new ArrayList<>();
        if (subject != null) {
            seeds.addAll(state.memoriesOf(subject));
            state.sourcesOf(subject).forEach(source -> sources.add(source.id()));
        }
        erased.items().memories().forEach(id -> state.memory(id).ifPresent(seeds::add));
        sources.forEach(id -> state.source(id).ifPresent(source -> seeds.addAll(source.revisionsFrom(1))));
        IntSet notYetErased = notYetErased(
                state, new Descendants(state, ItemLists.ordinals(seeds.stream()), IntSet.of(), IntSet.of()).derived());
        Set<Long> contents = new TreeSet<>(ownTexts(state, subject).toList());
        erased.contents().stream().filter(sequence -> sequence < shared).forEach(contents::add);
        notYetErased.forEach((int ordinal) -> contents.add(state.item(ordinal).sequence()));
        Items items = new Items(ItemLists.items(state, notYetErased).memories(), List.copyOf(sources));
        context.append(
                reason, commitment -> new ItemsErased(items, erased.subject(), List.copyOf(contents), commitment));
    }

    private static IntSet notYetErased(TenantState state, Int2IntMap items) {
        return ItemLists.ordinals(
                items.keySet().intStream().mapToObj(state::item).filter(item -> !item.erased() || item.lost()));
    }

    private static IntSet seeds(TenantState state, Erase command) {
        String subject = command.subject();
        if (subject == null && command.items().size() == 0) {
            throw RefusalCode.INVALID_REQUEST.because("items is empty and there is no subject");
        }
        List<Item> items = new ArrayList<>();
        command.items().memories().forEach(id -> items.add(Lookup.memory(state, id)));
        command.items()
                .sources()
                .forEach(id -> items.addAll(Lookup.source(state, id).revisionsFrom(1)));
        if (subject != null) {
            List<Source> sources = state.sourcesOf(subject);
            if (!state.subjects().knows(subject)) {
                throw Lookup.missing("subject", subject);
            }
            items.addAll(state.memoriesOf(subject));
            sources.forEach(source -> items.addAll(source.revisionsFrom(1)));
        }
        return ItemLists.ordinals(items.stream());
    }

    /** A retest's marker is a piece of the text that its incident holds, or held until it was withdrawn. */
    private static Stream<Long> markersOf(TenantState state, IntSet items) {
        return state.incidents().stream()
                .filter(incident -> !incident.retests().isEmpty())
                .filter(incident -> items.intStream()
                        .anyMatch(item -> incident.holds(item)
                                || incident.roots().contains(item)
                                || incident.copies().contains(item)))
                .flatMap(incident -> incident.retests().stream());
    }

    /** The subject's id, queries, action arguments and conversations' names. */
    private static Stream<Long> ownTexts(TenantState state, @Nullable String subject) {
        return subject == null
                ? Stream.empty()
                : Stream.of(
                                state.subjects().namings(subject).stream(),
                                queriesAndArguments(state, subject),
                                state.sessionsOf(subject).stream()
                                        .flatMap(session -> session.conversationName().stream())
                                        .distinct())
                        .flatMap(Function.identity());
    }

    private static Stream<Long> queriesAndArguments(TenantState state, String subject) {
        return state.sessionsOf(subject).stream()
                .flatMap(Session::steps)
                .filter(step -> step.type() == RecordedStep.Type.QUERIED || step.type() == RecordedStep.Type.ASKED)
                .map(RecordedStep::sequence);
    }

    private static void refuseWhileJudging(TenantState state, IncidentState incident) {
        if (!new RootsAndVerdicts(state, incident).descendants().frontier().isEmpty()) {
            throw RefusalCode.CONFLICT.because(
                    "the incident '" + incident.id()
                            + "' holds some of this, and has a frontier left to judge against it; judge that first, or set force");
        }
    }
}
