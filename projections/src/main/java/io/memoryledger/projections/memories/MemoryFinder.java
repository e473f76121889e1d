package io.memoryledger.projections.memories;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.command.ReadMemories;
import io.memoryledger.api.model.Kind;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.MemoryChange;
import io.memoryledger.core.state.Source;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredJob;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.StoredMessage;
import io.memoryledger.core.subject.CallSubjects;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.ItemTexts;
import io.memoryledger.projections.reading.MemoryWithoutText;
import io.memoryledger.projections.reading.RowScanner;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets an adapter in the server choose among the memories that a key serves. Like the index, it only proposes: it
 * records nothing, so no content from here may reach a caller. The adapter gets that with a search or a read.
 *
 * @param key an id
 * @param tagged gives the ordinals of the tenant's memories with a tag
 */
public record MemoryFinder(TenantData tenant, String key, Function<String, IntStream> tagged) {
    private static final int PER_READ = 500;

    private record Chain(String subject, List<String> ids, MemoryWithoutText first, MemoryWithoutText latest) {}

    /** The memory of which this id is a version, or a twin of one. */
    public Optional<MemoryVersions> find(String id) {
        return Optional.ofNullable(findAll(List.of(id)).get(id));
    }

    public Map<String, MemoryVersions> findAll(List<String> ids) {
        Map<String, Chain> chains = new LinkedHashMap<>();
        tenant.read(view -> {
            String pin = pinIn(view);
            ids.forEach(id -> view.state()
                    .memory(id)
                    .filter(memory -> pin == null || memory.visibleTo(pin))
                    .ifPresent(memory -> chains.put(
                            id, chainTo(latestOf(memory), requireNonNullElse(pin, memory.subject()), view))));
            return chains;
        });
        Iterator<MemoryVersions> found =
                withContent(List.copyOf(chains.values())).iterator();
        Map<String, MemoryVersions> byId = new LinkedHashMap<>();
        chains.keySet().forEach(id -> byId.put(id, found.next()));
        return byId;
    }

    /** Offers the subject's own memories that are not erased, the last written first. Few are in the heap at a time. */
    public void forEach(String subject, Consumer<MemoryVersions> visit) {
        int[] rows = tenant.read(view -> view.state().memoriesOf(handleOf(subject, view)).stream()
                .mapToInt(StoredMemory::row)
                .toArray());
        RowScanner.inBatches(tenant, RowScanner.downThrough(IntStream.of(rows), Integer.MAX_VALUE), (view, row) -> {
                    StoredMemory memory = new StoredMemory(view.state(), row);
                    return memory.erased() || successorOf(memory).isPresent()
                            ? null
                            : chainTo(memory, memory.subject(), view);
                })
                .forEach(chains -> {
                    for (int from = 0; from < chains.size(); from += PER_READ) {
                        withContent(chains.subList(from, Math.min(chains.size(), from + PER_READ)))
                                .forEach(visit);
                    }
                });
    }

    /** The subjects within the key's pin that have a memory with this tag, in any status. */
    public List<String> subjectsWith(String tag) {
        int[] ordinals = tagged.apply(tag).toArray();
        Set<String> handles = tenant.read(view -> {
            String pin = pinIn(view);
            return IntStream.of(ordinals)
                    .mapToObj(ordinal -> ((StoredMemory) view.state().item(ordinal)).subject())
                    .filter(subject -> pin == null || pin.equals(subject))
                    .collect(Collectors.toCollection(LinkedHashSet::new));
        });
        return tenant.withSubjectIds(handles.stream().map(SubjectName::new).toList()).stream()
                .map(SubjectName::subject)
                .toList();
    }

    public Instant writtenAt(String id) {
        return tenant.read(view -> Lookup.memory(view.state(), id).at());
    }

    /** When it was retracted, if it is. */
    public Optional<Instant> retractedAt(String id) {
        return tenant.read(view -> Lookup.memory(view.state(), id).changesInForce().stream()
                        .filter(MemoryChange::isRetraction)
                        .map(change -> change.ref().sequence())
                        .findFirst())
                .map(sequence -> tenant.events().read(sequence, 1).get(0).at());
    }

    /** The messages of which these memories are all that is left. */
    public List<String> messagesOnlyOf(List<String> memories) {
        Set<String> going = Set.copyOf(memories);
        return tenant.read(view -> memories.stream()
                .flatMap(id -> Lookup.memory(view.state(), id).derivedFrom().stream())
                .distinct()
                .filter(item -> item instanceof SourceRevision source && isMessage(source))
                .filter(message ->
                        message.derivatives().stream().allMatch(made -> made.erased() || going.contains(made.id())))
                .map(Item::id)
                .toList());
    }

    /** What has become of the messages that one call stored. Their ordinals are a run, as a call is one transaction. */
    public Captured capturedFrom(String firstSource, String lastSource) {
        return tenant.read(view -> {
            String pin = pinIn(view);
            SourceRevision first = message(view, pin, firstSource);
            String subject = first.source().subject();
            int last = message(view, subject, lastSource).ordinal();
            List<Item> messages = IntStream.rangeClosed(first.ordinal(), last)
                    .mapToObj(view.state()::item)
                    .filter(item -> item instanceof SourceRevision source
                            && Objects.equals(subject, source.source().subject()))
                    .toList();
            return new Captured(
                    messages.stream()
                            .flatMap(MemoryFinder::madeOf)
                            .map(Item::id)
                            .distinct()
                            .toList(),
                    messages.stream().flatMap(StoredJob::of).anyMatch(job -> !job.status()
                            .ended()));
        });
    }

    /** Whether a model has yet to make memories of some message of the subject. */
    public boolean awaitsMemories(String subject) {
        return tenant.read(view -> {
            String handle = handleOf(subject, view);
            return StoredJob.firstInQueues(view.state())
                    .anyMatch(job -> job.subject().equals(handle));
        });
    }

    /** The ids of the memories that were made of some messages, and whether more are to come. */
    public record Captured(List<String> memories, boolean pending) {}

    /** A subject's handle, on its way to being an id. */
    public record SubjectName(String subject) {}

    private static SourceRevision message(LedgerView view, @Nullable String subject, String id) {
        return view.state()
                .source(id)
                .filter(source -> subject == null || subject.equals(source.subject()))
                .map(Source::newest)
                .filter(MemoryFinder::isMessage)
                .orElseThrow(() -> Lookup.missing("message", id));
    }

    /** A model's note also derives from the earlier messages that it was shown, but is not theirs. */
    private static Stream<? extends Item> madeOf(Item message) {
        return StoredJob.of(message).findAny().isPresent()
                ? StoredJob.of(message).flatMap(job -> job.memories().stream())
                : message.derivatives().stream()
                        .filter(made -> made instanceof StoredMemory memory && memory.kind() == Kind.QUOTE);
    }

    private static boolean isMessage(SourceRevision source) {
        return StoredMessage.of(source).isPresent();
    }

    private @Nullable String pinIn(LedgerView view) {
        return Lookup.key(view.state(), key).subject();
    }

    /** Refuses a subject that a read would refuse. */
    private String handleOf(String subject, LedgerView view) {
        ReadMemories read = new CallSubjects<>(
                        view.state(), view.contents(), tenant.hasher(), key, new ReadMemories(subject, null, List.of()))
                .withHandles();
        return Access.requiredSubjectOf(Lookup.key(view.state(), key), read.subject());
    }

    private List<MemoryVersions> withContent(List<Chain> chains) {
        ItemTexts texts = MemoryWithoutText.texts(
                tenant,
                chains.stream()
                        .flatMap(chain -> Stream.of(chain.first(), chain.latest()))
                        .toList());
        return tenant.withSubjectIds(chains.stream()
                .map(chain -> new MemoryVersions(
                        chain.subject(),
                        chain.ids(),
                        chain.first().with(texts),
                        chain.latest().with(texts)))
                .toList());
    }

    private static Chain chainTo(StoredMemory latest, String subject, LedgerView view) {
        List<StoredMemory> versions = new ArrayList<>();
        for (var version = Optional.of(latest);
                version.isPresent();
                version = version.get().supersedes()) {
            versions.add(version.get());
        }
        Collections.reverse(versions);
        return new Chain(
                subject,
                versions.stream().map(StoredMemory::id).toList(),
                MemoryWithoutText.of(versions.get(0), view.now()),
                MemoryWithoutText.of(latest, view.now()));
    }

    private static StoredMemory latestOf(StoredMemory memory) {
        StoredMemory latest = memory;
        for (var next = successorOf(latest); next.isPresent(); next = successorOf(latest)) {
            latest = next.get();
        }
        return latest;
    }

    private static Optional<StoredMemory> successorOf(StoredMemory memory) {
        return memory.changesInForce().stream()
                .flatMap(change -> change.successor().stream())
                .filter(StoredMemory.class::isInstance)
                .map(StoredMemory.class::cast)
                .reduce((older, newer) -> newer);
    }
}
