package io.memoryledger.core.audit;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.model.Remark;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.incident.Descendants;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.Source;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredJob;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.subject.SubjectIds;
import io.memoryledger.core.twins.ErasedTwins;
import io.memoryledger.core.twins.Twins;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.Lookup;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The items and the other texts that an erasure takes by lineage or by name, and those next to them that it leaves. */
public final class ErasureReach {
    private final LedgerView view;
    private final TenantState state;
    private final Hasher hasher;
    private final Erase command;
    private final Descendants descendants;

    /** The command has handles for subjects. */
    public ErasureReach(LedgerView view, Hasher hasher, Erase command) {
        this.view = view;
        this.state = view.state();
        this.hasher = hasher;
        this.command = command;
        IntSet seeds = ErasedTwins.addedTo(
                seeds(), new Twins(view, hasher), command.items().memories());
        command.remarks().forEach(this::remark);
        descendants = new Descendants(state, seeds, IntSet.of(), IntSet.of());
    }

    /** With those that were erased before. */
    IntSet items() {
        return descendants.derived().keySet();
    }

    /** The items that still have their text. */
    public IntSet fresh() {
        return notYetErased(state, items());
    }

    IntSet exposed() {
        return notYetErased(state, descendants.exposed().keySet());
    }

    public Optional<String> subjectId() {
        return Optional.ofNullable(command.subject())
                .flatMap(new SubjectIds(state.subjects(), view.contents(), hasher)::idOf);
    }

    /** The sequences of the other texts, whether or not they still exist. */
    Stream<Long> texts() {
        return Stream.of(
                        markers(),
                        jobs(),
                        ownTexts(state, command.subject()),
                        command.remarks().stream().flatMap(this::withRepeats))
                .flatMap(Function.identity());
    }

    /** The sources of no subject that the subject's sessions read or relied on, and that still have a text. */
    List<String> sharedSources() {
        Stream<Session> sessions =
                Stream.ofNullable(command.subject()).flatMap(subject -> state.sessionsOf(subject).stream());
        return sessions.flatMap(this::sourcesOf)
                .filter(source -> source.subject() == null
                        && !source.erased()
                        && !items().contains(source.newest().ordinal()))
                .map(Source::id)
                .distinct()
                .toList();
    }

    Remark remark(long sequence) {
        return state.remarks()
                .at(sequence)
                .orElseThrow(() -> RefusalCode.NOT_FOUND.because(
                        "remarks: event " + sequence + " has no query, arguments, reason, key name or marker"));
    }

    static IntSet notYetErased(TenantState state, IntSet items) {
        return ItemLists.ordinals(items.intStream().mapToObj(state::item).filter(item -> !item.destroyed()));
    }

    /** The subject's id, queries and action arguments, and the names of their conversations and pinned keys. */
    static Stream<Long> ownTexts(TenantState state, @Nullable String subject) {
        if (subject == null) {
            return Stream.empty();
        }
        Stream<Long> said = state.sessionsOf(subject).stream()
                .flatMap(Session::steps)
                .filter(step -> step.type() == RecordedStep.Type.QUERIED || step.type() == RecordedStep.Type.ASKED)
                .map(RecordedStep::sequence);
        Stream<Long> keyNames = state.keys().stream()
                .filter(key -> subject.equals(key.subject()))
                .map(Key::sequence);
        Stream<Long> conversationNames = state.sessionsOf(subject).stream()
                .flatMap(session -> session.conversationName().stream())
                .distinct();
        return Stream.of(state.subjects().namings(subject).stream(), said, keyNames, conversationNames)
                .flatMap(Function.identity());
    }

    /** An action's arguments are stored again each time that it is asked. */
    private Stream<Long> withRepeats(long sequence) {
        Remark remark = remark(sequence);
        return remark.type() == Remark.Type.ARGUMENTS
                ? Lookup.action(state, requireNonNull(remark.of())).asks().stream()
                        .map(RecordedStep::sequence)
                : Stream.of(sequence);
    }

    private Stream<Source> sourcesOf(Session session) {
        Stream<Source> read = session.steps()
                .filter(RecordedStep::isSighting)
                .map(RecordedStep::item)
                .flatMap(item ->
                        item instanceof SourceRevision revision ? Stream.of(revision.source()) : Stream.empty());
        return Stream.concat(read, session.records().stream().flatMap(id -> state.source(id).stream()));
    }

    private IntSet seeds() {
        String subject = command.subject();
        if (subject == null && command.items().size() == 0 && command.remarks().isEmpty()) {
            throw RefusalCode.INVALID_REQUEST.because("items and remarks are empty and there is no subject");
        }
        List<Item> items = new ArrayList<>();
        command.items().memories().forEach(id -> items.add(Lookup.memory(state, id)));
        command.items()
                .sources()
                .forEach(id -> items.addAll(Lookup.source(state, id).revisionsFrom(1)));
        if (subject != null) {
            if (!state.subjects().knows(subject)) {
                throw Lookup.missing("subject", subject);
            }
            items.addAll(state.memoriesOf(subject));
            state.sourcesOf(subject).forEach(source -> items.addAll(source.revisionsFrom(1)));
        }
        return ItemLists.ordinals(items.stream());
    }

    /** A capture job holds the tags and metadata of its message's memories, so it goes with any of them. */
    private Stream<Long> jobs() {
        return items().intStream()
                .mapToObj(state::item)
                .flatMap(item -> item instanceof StoredMemory
                        ? item.derivedFrom().stream().limit(1)
                        : Stream.of(item))
                .flatMap(StoredJob::of)
                .map(StoredJob::sequence)
                .distinct();
    }

    /** A retest's marker is a piece of the text that its incident holds, or held until it was withdrawn. */
    private Stream<Long> markers() {
        return state.incidents().stream()
                .filter(incident -> !incident.retests().isEmpty())
                .filter(incident -> items().intStream()
                        .anyMatch(item -> incident.holds(item)
                                || incident.roots().contains(item)
                                || incident.copies().contains(item)))
                .flatMap(incident -> incident.retests().stream());
    }
}
