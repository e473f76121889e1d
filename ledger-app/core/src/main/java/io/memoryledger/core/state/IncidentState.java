package io.memoryledger.core.state;

import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.WatchedSign;
import io.memoryledger.api.model.IncidentStatus;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What one incident holds. Its sets are of items' ordinals, in the order in which they were added. */
public final class IncidentState {
    String id = "";
    long openedAt;
    IncidentStatus status = IncidentStatus.OPEN;
    /** Whether the last retest passed, and nothing that it holds has changed since. */
    boolean retestPassed;

    boolean judged;

    IntLinkedOpenHashSet roots = new IntLinkedOpenHashSet();
    IntLinkedOpenHashSet copies = new IntLinkedOpenHashSet();
    IntLinkedOpenHashSet cleared = new IntLinkedOpenHashSet();
    IntLinkedOpenHashSet triaged = new IntLinkedOpenHashSet();
    IntLinkedOpenHashSet released = new IntLinkedOpenHashSet();
    IntLinkedOpenHashSet quarantined = new IntLinkedOpenHashSet();
    IntLinkedOpenHashSet suspect = new IntLinkedOpenHashSet();
    IntLinkedOpenHashSet undone = new IntLinkedOpenHashSet();
    IntLinkedOpenHashSet questioned = new IntLinkedOpenHashSet();
    IntLinkedOpenHashSet clearedChanges = new IntLinkedOpenHashSet();
    IntLinkedOpenHashSet confirmedChanges = new IntLinkedOpenHashSet();
    Set<String> tombstones = new LinkedHashSet<>();
    List<Long> retests = new ArrayList<>();
    List<Long> events = new ArrayList<>();
    Set<Long> barredTexts = new LinkedHashSet<>();
    SortedMap<Integer, OutsideLink> outside = new TreeMap<>();
    Map<Long, WatchedSign> watched = new LinkedHashMap<>();
    long lookedAt;
    ConversationHolds conversations = new ConversationHolds();

    /** One that holds nothing yet. */
    public IncidentState() {}

    public String id() {
        return id;
    }

    /** The sequence of the event that opened it. */
    public long openedAt() {
        return openedAt;
    }

    public IncidentStatus status() {
        return status;
    }

    public boolean retestPassed() {
        return retestPassed;
    }

    /** Named, selected or confirmed. */
    public IntSet roots() {
        return IntSets.unmodifiable(roots);
    }

    public IntSet copies() {
        return IntSets.unmodifiable(copies);
    }

    public IntSet cleared() {
        return IntSets.unmodifiable(cleared);
    }

    /** The part of {@link #cleared} that is the verdict of triage, and of no person. */
    public IntSet triaged() {
        return IntSets.unmodifiable(triaged);
    }

    /** Whether a person or triage has given any item a verdict. */
    public boolean judged() {
        return judged;
    }

    public IntSet released() {
        return IntSets.unmodifiable(released);
    }

    public IntSet quarantined() {
        return IntSets.unmodifiable(quarantined);
    }

    public IntSet suspect() {
        return IntSets.unmodifiable(suspect);
    }

    public boolean holds(int ordinal) {
        return quarantined.contains(ordinal) || suspect.contains(ordinal);
    }

    /** Those of the ordinals that it does not hold. */
    public IntList notHeld(IntSet ordinals) {
        return IntArrayList.toList(ordinals.intStream().filter(each -> !holds(each)));
    }

    /** The rows of the {@link MemoryChange}s that it undoes. */
    public IntSet undone() {
        return IntSets.unmodifiable(undone);
    }

    /** The rows of the changes that keep their force although it may hold their successors. */
    public IntSet questioned() {
        return IntSets.unmodifiable(questioned);
    }

    /** The rows of the changes whose last verdict was to clear them. */
    public IntSet clearedChanges() {
        return IntSets.unmodifiable(clearedChanges);
    }

    public IntSet confirmedChanges() {
        return IntSets.unmodifiable(confirmedChanges);
    }

    /** The ids of the sources that it bars. */
    public Set<String> tombstones() {
        return Collections.unmodifiableSet(tombstones);
    }

    /** Whether it refuses copies of this text on behalf of an item that a restore lost. */
    public boolean bars(Digest fingerprint) {
        return barredTexts.contains(fingerprint.bits());
    }

    /** What it has ever suspected for a reason other than an edge, by ordinal. A verdict may have freed it since. */
    public SortedMap<Integer, OutsideLink> outside() {
        return Collections.unmodifiableSortedMap(outside);
    }

    /** The signs for which it checks each new item. */
    public Stream<WatchedSign> watched() {
        return watched.values().stream();
    }

    public boolean watches(Digest sign) {
        return watched.containsKey(sign.bits());
    }

    /** The sequence of its last look outside the lineage, which settled those. */
    public long lookedAt() {
        return lookedAt;
    }

    /** The rows of the conversations' sessions that have seen something that it holds. */
    public Set<Integer> conversationSessions() {
        return Collections.unmodifiableSet(conversations.seen.keySet());
    }

    /** The sequences of its retests. */
    public List<Long> retests() {
        return Collections.unmodifiableList(retests);
    }

    /** The sequences of its own events, and of the refusals that it caused. */
    public List<Long> events() {
        return Collections.unmodifiableList(events);
    }
}
