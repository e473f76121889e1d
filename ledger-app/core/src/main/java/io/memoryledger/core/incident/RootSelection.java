package io.memoryledger.core.incident;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Roots;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.Source;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.Lookup;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns the roots that a responder gave into items. */
final class RootSelection {
    private RootSelection() {}

    /** The same roots in one spelling, so that order and repeats do not make another incident. */
    static Roots canonical(Roots roots) {
        long selectors = Stream.of(roots.writer(), roots.subject(), roots.channel(), roots.transform())
                        .filter(Objects::nonNull)
                        .count()
                + (roots.sessions().isEmpty() ? 0 : 1);
        if (selectors + (roots.namesItems() ? 1 : 0) != 1) {
            throw invalid(
                    "roots must name either memories and sources, or exactly one of sessions, writer, subject, channel and transform");
        }
        if (roots.namesItems() && (roots.from() != null || roots.to() != null)) {
            throw invalid("roots.from and roots.to go with a selector, not with items");
        }
        if (roots.from() != null && roots.to() != null && roots.from().isAfter(roots.to())) {
            throw invalid("roots.from is after roots.to");
        }
        if (roots.fromRevision() != null && roots.sources().isEmpty()) {
            throw invalid("roots.fromRevision goes with roots.sources");
        }
        return new Roots(
                sorted(roots.memories()),
                sorted(roots.sources()),
                Objects.equals(roots.fromRevision(), 1) ? null : roots.fromRevision(),
                sorted(roots.sessions()),
                roots.writer(),
                roots.subject(),
                roots.channel(),
                roots.transform(),
                roots.from(),
                roots.to());
    }

    static IntSet named(TenantState state, Roots roots) {
        int first = requireNonNullElse(roots.fromRevision(), 1);
        Stream<Item> revisions = roots.sources().stream()
                .map(id -> Lookup.source(state, id))
                .flatMap(source -> {
                    if (first > source.newest().number()) {
                        throw Lookup.missing("revision " + first + " of the source", source.id());
                    }
                    return source.revisionsFrom(first).stream();
                });
        return ItemLists.ordinals(
                Stream.concat(roots.memories().stream().map(id -> Lookup.memory(state, id)), revisions));
    }

    /** What the selector matches, apart from what an earlier resolution made roots already. */
    static IntSet selected(TenantState state, Roots roots, IntSet known) {
        List<Item> matches = matches(state, roots, roots.sessions()).toList();
        if (matches.isEmpty() && known.isEmpty()) {
            throw RefusalCode.NOT_FOUND.because("roots: the selector matches nothing");
        }
        return withLaterRevisions(matches.stream().filter(item -> !known.contains(item.ordinal())));
    }

    /** What the roots come to in a restored history, which may lack any of them. */
    static IntSet stillThere(TenantState state, Roots roots) {
        if (!roots.namesItems()) {
            return withLaterRevisions(matches(
                    state,
                    roots,
                    roots.sessions().stream()
                            .filter(id -> state.session(id).isPresent())
                            .toList()));
        }
        int first = requireNonNullElse(roots.fromRevision(), 1);
        return withLaterRevisions(state.present(new ItemRefs(
                roots.memories(),
                roots.sources().stream().map(id -> new Revision(id, first)).toList())));
    }

    /** A revision may carry on what the one before it had, so a source is held from a revision on. */
    static IntSet withLaterRevisions(Stream<? extends Item> items) {
        IntSet ordinals = new IntLinkedOpenHashSet();
        Map<Source, Integer> earliest = new LinkedHashMap<>();
        items.forEach(item -> {
            if (item instanceof SourceRevision revision) {
                earliest.merge(revision.source(), revision.number(), Math::min);
            } else {
                ordinals.add(item.ordinal());
            }
        });
        earliest.forEach(
                (source, first) -> source.revisionsFrom(first).forEach(revision -> ordinals.add(revision.ordinal())));
        return ordinals;
    }

    private static Stream<Item> matches(TenantState state, Roots roots, List<String> sessions) {
        return atAnyTime(state, roots, sessions)
                .filter(item -> (roots.from() == null || !item.at().isBefore(roots.from()))
                        && (roots.to() == null || !item.at().isAfter(roots.to())));
    }

    private static Stream<Item> atAnyTime(TenantState state, Roots roots, List<String> sessions) {
        if (roots.channel() != null) {
            return state.revisionsVia(roots.channel()).stream().map(Item.class::cast);
        }
        if (roots.transform() != null) {
            return state.memoriesMadeBy(roots.transform()).stream().map(Item.class::cast);
        }
        if (roots.writer() != null) {
            List<Session> own = state.sessionsOpenedBy(roots.writer()).stream()
                    .filter(session -> !session.inConversation())
                    .toList();
            return Stream.<Stream<? extends Item>>of(
                            state.revisionsRegisteredBy(roots.writer()).stream(),
                            workOf(own),
                            state.conversationMemoriesBy(roots.writer()).stream()
                                    .filter(memory -> memory.kind() != Kind.FACT))
                    .flatMap(Function.identity());
        }
        if (roots.subject() != null) {
            return workOf(state.sessionsOf(roots.subject()));
        }
        return workOf(sessions.stream().map(id -> Lookup.session(state, id)).toList());
    }

    /** A fact is left out: its source vouches for it, whichever session wrote it. */
    private static Stream<Item> workOf(List<Session> sessions) {
        return sessions.stream()
                .flatMap(Session::steps)
                .filter(step -> step.type() == RecordedStep.Type.WROTE)
                .map(RecordedStep::item)
                .filter(item -> !(item instanceof StoredMemory memory && memory.kind() == Kind.FACT));
    }

    private static List<String> sorted(List<String> ids) {
        return List.copyOf(new TreeSet<>(ids));
    }

    private static LedgerException invalid(String detail) {
        return RefusalCode.INVALID_REQUEST.because(detail);
    }
}
