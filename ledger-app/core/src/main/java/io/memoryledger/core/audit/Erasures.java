package io.memoryledger.core.audit;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.Erase.Erased;
import io.memoryledger.api.event.AuditEvent.ItemsErased;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Remark;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.incident.Descendants;
import io.memoryledger.core.incident.RootsAndVerdicts;
import io.memoryledger.core.quotes.QuoteSearch;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.twins.Twins;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.Lookup;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Destroys content. Events, lineage and holds stay as they are. */
public final class Erasures {
    private Erasures() {}

    public static Acceptance<Erased> erase(CommandContext context, Erase command) {
        TenantState state = context.state();
        ErasureReach reach = new ErasureReach(context.view(), context.hasher(), command);
        IntSet fresh = reach.fresh();
        if (!command.force()) {
            state.incidents().stream()
                    .filter(incident -> fresh.intStream().anyMatch(incident::holds))
                    .forEach(incident -> refuseWhileJudging(state, incident));
        }
        Set<Long> contents = existing(context, reach.texts());
        // A newer backup may still have these.
        reach.texts().filter(state::hasLostTextOf).forEach(contents::add);
        fresh.forEach((int ordinal) -> contents.add(state.item(ordinal).sequence()));

        QuoteSearch quotes = context.searchResults().quotes().orElseGet(QuoteSearch::new);
        reach.subjectId().ifPresent(quotes::addId);
        // A retry has no text left to search for, so it repeats what the first attempt found.
        Stream<Long> foundBefore =
                state.pastErasures().quotedIn(reach.items(), command.subject()).boxed();
        List<Long> quotedIn = List.copyOf(existing(
                context,
                Stream.concat(quotes.finish(context.view(), fresh).stream(), foundBefore)
                        .filter(remark -> !contents.contains(remark))));
        if (command.everywhere()) {
            contents.addAll(quotedIn);
        }

        Items items = ItemLists.items(state, reach.items());
        // A readmitted subject's source is tombstoned again, even if it has no new revision.
        List<String> sources = items.sources().stream()
                .filter(id -> !Lookup.source(state, id).erased())
                .toList();
        boolean hidesId = command.subject() != null && !state.subjects().erased(command.subject());
        boolean recorded = !command.dryRun() && (hidesId || !contents.isEmpty() || !sources.isEmpty());
        if (recorded) {
            List<Digest> barred = barredImports(context, fresh);
            context.append(
                    new Content.OfText(quotes.masked(command.reason())),
                    commitment -> new ItemsErased(
                            new Items(ItemLists.items(state, fresh).memories(), sources),
                            command.subject(),
                            List.copyOf(contents),
                            command.everywhere() ? List.of() : quotedIn,
                            barred,
                            commitment));
        }
        Items exposed = ItemLists.items(state, reach.exposed());
        List<Remark> remarks = quotedIn.stream().map(reach::remark).toList();
        List<String> shared = reach.sharedSources();
        // Events about its subject can come before it, and none after.
        return new Acceptance<>(
                () -> new Erased(items, exposed, remarks, shared, recorded ? state.size() - 1L : null), false);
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
        IntSet notYetErased = ErasureReach.notYetErased(
                state,
                new Descendants(state, ItemLists.ordinals(seeds.stream()), IntSet.of(), IntSet.of())
                        .derived()
                        .keySet());
        Set<Long> contents = new TreeSet<>(ErasureReach.ownTexts(state, subject).toList());
        erased.contents().stream().filter(sequence -> sequence < shared).forEach(contents::add);
        notYetErased.forEach((int ordinal) -> contents.add(state.item(ordinal).sequence()));
        Items items = new Items(ItemLists.items(state, notYetErased).memories(), List.copyOf(sources));
        context.append(
                reason,
                commitment -> new ItemsErased(
                        items,
                        erased.subject(),
                        List.copyOf(contents),
                        erased.quotedIn().stream()
                                .filter(sequence -> sequence < shared)
                                .toList(),
                        erased.barredImports(),
                        commitment));
    }

    /** In rising order. */
    private static Set<Long> existing(CommandContext context, Stream<Long> sequences) {
        Set<Long> existing = new TreeSet<>();
        context.contents()
                .forEach(sequences.distinct().toList(), Long::longValue, (sequence, json) -> existing.add(sequence));
        return existing;
    }

    private static List<Digest> barredImports(CommandContext context, IntSet items) {
        Twins twins = new Twins(context);
        List<StoredMemory> memories = items.intStream()
                .mapToObj(context.state()::item)
                .filter(StoredMemory.class::isInstance)
                .map(StoredMemory.class::cast)
                .toList();
        twins.readTogether(memories);
        return memories.stream()
                .flatMap(memory ->
                        twins
                                .textOf(memory)
                                .map(text -> context.hasher().ofErasedNote(memory.subject(), text))
                                .stream())
                .distinct()
                .toList();
    }

    private static void refuseWhileJudging(TenantState state, IncidentState incident) {
        if (!new RootsAndVerdicts(state, incident).descendants().frontier().isEmpty()) {
            throw RefusalCode.CONFLICT.because(
                    "the incident '" + incident.id()
                            + "' holds some of this, and has a frontier left to judge against it; judge that first, or set force");
        }
    }
}
