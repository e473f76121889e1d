package io.memoryledger.core.state;

import static io.memoryledger.core.state.EventCases.on;

import io.memoryledger.api.event.AccessEvent;
import io.memoryledger.api.event.ActionEvent;
import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.CaptureEvent;
import io.memoryledger.api.event.ConversationEvent;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.event.JobEvent;
import io.memoryledger.api.event.LeadEvent;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.event.SequenceRange;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.core.columns.IntListColumn;
import io.memoryledger.core.state.StateTables.MemoryTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that the rules know of a tenant. Any number of threads may read it while none calls {@link #evolve} or
 * {@link #snapshot}.
 */
public final class TenantState {
    private record Folding(TenantState state, RecordedEvent recorded) {}

    private static final EventCases<Folding, Void> FOLDS = new EventCases<>(
            Event.class,
            on(
                    AccessEvent.class,
                    (next, event) ->
                            AccessFold.CASES.apply(new AccessFold(next.state.smallState, next.recorded), event)),
            on(
                    CaptureEvent.class,
                    (next, event) -> CaptureFold.CASES.apply(
                            new CaptureFold(next.state, next.state.tables, next.recorded), event)),
            on(ConversationEvent.class, (next, event) -> ConversationFold.apply(next.state, next.recorded, event)),
            on(JobEvent.class, (next, event) -> JobFold.apply(next.state, next.recorded, event)),
            on(ActionEvent.class, (next, event) -> ActionFold.apply(next.state, next.recorded, event)),
            on(LeadEvent.class, (next, event) -> LeadFold.apply(next.state, next.recorded, event)),
            on(IncidentEvent.class, (next, event) -> IncidentFold.apply(next.state, next.recorded, event)),
            on(AuditEvent.class, (next, event) -> AuditFold.CASES.apply(next.state, event)));

    final StateTables tables;
    final SmallState smallState;
    private final Subjects subjects;
    final CleanSessions cleanSessions = new CleanSessions();
    private final TwinIndex twinIndex = new TwinIndex(this);
    private final WatchMemo watchMemo = new WatchMemo();
    private volatile TrustedItems trust = new TrustedItems(this, List.of());

    /** The state before the first event. */
    public TenantState() {
        this(new StateTables(), new SmallState());
    }

    TenantState(StateTables tables, SmallState smallState) {
        this.tables = tables;
        this.smallState = smallState;
        this.subjects = new Subjects(tables.subjects);
    }

    /** Applies the tenant's next event. */
    public void evolve(RecordedEvent recorded) {
        if (recorded.sequence() != size()) {
            throw new IllegalStateException(
                    "expected event " + size() + " of tenant " + recorded.tenant() + ", found " + recorded.sequence());
        }
        FOLDS.apply(new Folding(this, recorded), subjects.mentionedIn(recorded.event()));
        remarks().note(recorded.event(), recorded.sequence());
        smallState.lastEventAt = recorded.at();
        tables.events.next();
    }

    /** The state as it is now. It is cheap to take, and can be written out while this one moves on. */
    public Snapshot snapshot() {
        return new Snapshot(this);
    }

    /** About how much of the heap it takes. This alone can be asked during a change. */
    public long heapBytes() {
        return tables.columns.heapBytes() + twinIndex.heapBytes() + trust.heapBytes();
    }

    /** How many events it has folded, which is the next one's sequence. */
    public long size() {
        return tables.events.last();
    }

    public String tenant() {
        return smallState.tenant;
    }

    /** Tells this log from any other of the same tenant id. A restore changes it. */
    public String log() {
        return smallState.log;
    }

    public Instant lastEventAt() {
        return smallState.lastEventAt;
    }

    /** The events whose content restores have lost. */
    public List<SequenceRange> lostText() {
        return List.copyOf(smallState.lostText);
    }

    public boolean hasLostTextOf(long sequence) {
        return !smallState.lostText.isEmpty()
                && smallState.lostText.stream().anyMatch(range -> range.contains(sequence));
    }

    public Policy policy() {
        return smallState.policy;
    }

    /** Under the policy in force. */
    public TrustedItems trust() {
        TrustedItems current = trust;
        if (!current.isFor(policy().trustedChannels())) {
            current = new TrustedItems(this, policy().trustedChannels());
            trust = current;
        }
        return current;
    }

    public Optional<StoredModel> model() {
        return Optional.ofNullable(smallState.model);
    }

    public JobQueues jobs() {
        return smallState.jobs;
    }

    public Subjects subjects() {
        return subjects;
    }

    public Remarks remarks() {
        return new Remarks(this);
    }

    public PastErasures pastErasures() {
        return new PastErasures(this);
    }

    public Optional<Key> key(String id) {
        return Optional.ofNullable(smallState.keys.get(id));
    }

    public List<Key> keys() {
        return List.copyOf(smallState.keys.values());
    }

    /** The suspended names, with the sequences of their suspensions. */
    public Map<String, Long> suspended(Suspendable target) {
        return Collections.unmodifiableMap(smallState.suspensions.getOrDefault(target, Map.of()));
    }

    /** Ordinals run from 1 to this. */
    public int itemCount() {
        return tables.items.rows.last();
    }

    public Item item(int ordinal) {
        int detail = tables.items.detail.get(ordinal);
        return detail > 0 ? new StoredMemory(this, detail) : new SourceRevision(this, -detail);
    }

    public Optional<StoredMemory> memory(String id) {
        return present(tables.memories.ids.find(id), row -> new StoredMemory(this, row));
    }

    /** The rows of memories run from 1 to this. */
    public int memoryCount() {
        return tables.memories.ids.size();
    }

    public Stream<StoredMemory> memories() {
        return IntStream.rangeClosed(1, memoryCount()).mapToObj(row -> new StoredMemory(this, row));
    }

    public List<StoredMemory> memoriesOf(String subject) {
        return labelled(tables.memories.bySubject, subject, row -> new StoredMemory(this, row));
    }

    /** How many of the subject's memories incidents hold. */
    public int withheldMemoriesOf(String subject) {
        return tables.conversations.withheld.get(tables.labels.find(subject));
    }

    /** Those that a key wrote in conversations, whose sessions belong to no key. */
    public List<StoredMemory> conversationMemoriesBy(String key) {
        return labelled(tables.conversations.memoriesByWriter, key, row -> new StoredMemory(this, row));
    }

    public List<StoredMemory> memoriesMadeBy(String transform) {
        return labelled(tables.memories.byTransform, transform, row -> new StoredMemory(this, row));
    }

    /** The memories of the writes with this digest, newest first. */
    public Stream<StoredMemory> writtenAs(Digest digest) {
        MemoryTable memories = tables.memories;
        return memories.byDigest
                .candidates(digest.bits())
                .filter(row -> memories.digest.get(row) == digest.bits())
                .mapToObj(row -> new StoredMemory(this, row));
    }

    /** The items with this normalised text, newest first. */
    public Stream<Item> copies(Digest fingerprint) {
        return tables.items
                .byFingerprint
                .candidates(fingerprint.bits())
                .filter(ordinal -> tables.items.fingerprint.get(ordinal) == fingerprint.bits())
                .mapToObj(this::item);
    }

    public TwinIndex twinIndex() {
        return twinIndex;
    }

    public boolean isQuarantinedText(Digest fingerprint) {
        return smallState.quarantinedTexts.containsKey(fingerprint.bits());
    }

    public Optional<Source> source(String id) {
        return present(tables.sources.ids.find(id), row -> new Source(this, row))
                .filter(this::registered);
    }

    public Stream<Source> sources() {
        return IntStream.rangeClosed(1, tables.sources.ids.size())
                .mapToObj(row -> new Source(this, row))
                .filter(this::registered);
    }

    public List<Source> sourcesOf(String subject) {
        return labelled(tables.sources.bySubject, subject, row -> new Source(this, row));
    }

    /** Holds by id, so also for a source whose own events were lost in a restore. */
    public boolean isTombstoned(String source) {
        int row = tables.sources.ids.find(source);
        return tables.sources.tombstones.isSet(row) || tables.sources.erased.isSet(row);
    }

    /** Those that a source has arrived through. */
    public Stream<String> channels() {
        return labelsIn(tables.revisions.byChannel);
    }

    /** Those that have a session or a source. */
    public Stream<String> subjectsServed() {
        return Stream.concat(labelsIn(tables.sessions.bySubject), labelsIn(tables.sources.bySubject));
    }

    public List<SourceRevision> revisionsVia(String channel) {
        return labelled(tables.revisions.byChannel, channel, row -> new SourceRevision(this, row));
    }

    public List<SourceRevision> revisionsRegisteredBy(String key) {
        return labelled(tables.revisions.byRegistrar, key, row -> new SourceRevision(this, row));
    }

    /** The rows of sessions run from 1 to this. */
    public int sessionCount() {
        return tables.sessions.ids.size();
    }

    public Optional<Session> session(String id) {
        return present(tables.sessions.ids.find(id), row -> new Session(this, row));
    }

    public List<Session> sessionsOf(String subject) {
        return labelled(tables.sessions.bySubject, subject, row -> new Session(this, row));
    }

    public List<Session> sessionsOpenedBy(String key) {
        return labelled(tables.sessions.byKey, key, row -> new Session(this, row));
    }

    public Optional<Action> action(String id) {
        return present(tables.actions.ids.find(id), row -> new Action(this, row));
    }

    public Optional<Action> action(Session session, String ref) {
        return present(tables.actions.refs.find(refName(session, ref)), row -> new Action(this, row));
    }

    public Stream<Action> actions() {
        return IntStream.rangeClosed(1, tables.actions.ids.size()).mapToObj(row -> new Action(this, row));
    }

    public Optional<IncidentState> incident(String id) {
        return Optional.ofNullable(smallState.incidents.get(id));
    }

    /** The newest incident that was opened with these roots. */
    public Optional<IncidentState> incident(Digest roots) {
        return Optional.ofNullable(smallState.incidentByRoots.get(roots.bits())).flatMap(this::incident);
    }

    /** Oldest first. */
    public List<IncidentState> incidents() {
        return List.copyOf(smallState.incidents.values());
    }

    /** The ids of the incidents whose quarantine has changed since they last looked outside their lineage. */
    public Set<String> awaitingLook() {
        return Collections.unmodifiableSet(smallState.awaitingLook);
    }

    public WatchMemo watchMemo() {
        return watchMemo;
    }

    /** How many incidents hold the item. */
    public int holdsOn(int ordinal) {
        return tables.items.quarantines.get(ordinal) + tables.items.suspicions.get(ordinal);
    }

    /** The items that an event lists. */
    public List<Item> resolve(ItemRefs refs) {
        List<Item> items = new ArrayList<>();
        refs.memories().forEach(id -> items.add(memory(id).orElseThrow()));
        refs.sources()
                .forEach(ref -> items.add(source(ref.source()).orElseThrow().revision(ref.revision())));
        return items;
    }

    /** Those of the listed items that this history has. */
    public Stream<Item> present(ItemRefs refs) {
        return Stream.concat(
                refs.memories().stream().flatMap(id -> memory(id).stream()),
                refs.sources().stream()
                        .flatMap(ref -> source(ref.source())
                                .filter(source -> source.newest().number() >= ref.revision())
                                .map(source -> source.revision(ref.revision()))
                                .stream()));
    }

    static String refName(Session session, String ref) {
        return session.actionScope() + ":" + ref;
    }

    private boolean registered(Source source) {
        return tables.sources.newest.isSet(source.row());
    }

    private Stream<String> labelsIn(IntListColumn links) {
        return IntStream.rangeClosed(1, tables.labels.size())
                .filter(row -> !links.isEmpty(row))
                .mapToObj(tables.labels::name);
    }

    private <T> List<T> labelled(IntListColumn links, String label, IntFunction<T> view) {
        int row = tables.labels.find(label);
        return row == 0 ? List.of() : links.oldestFirst(row, view);
    }

    private static <T> Optional<T> present(int row, IntFunction<T> view) {
        return row == 0 ? Optional.empty() : Optional.of(view.apply(row));
    }
}
