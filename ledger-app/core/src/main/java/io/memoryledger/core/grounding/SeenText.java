package io.memoryledger.core.grounding;

import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.SeenItems;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.TenantReader;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One action's search of what its session has seen. The search before the queue proposes; the gate's own search starts
 * from that, and checks each item that it relies on against the state.
 */
public final class SeenText {
    /** How many items further back a value's origin is looked for. */
    private static final int MOST_ANCESTORS = 20_000;

    private static final int ITEMS_PER_LOOK = 256;

    private final Mentions mentions;

    private final IntSet seen = new IntOpenHashSet();
    private final IntSet expected = new IntOpenHashSet();

    /** What is still to be searched, by its trust when it was taken in. Newest last. */
    private final IntList trusted = new IntArrayList();

    private final IntList untrusted = new IntArrayList();
    private final IntSet carriersFollowed = new IntOpenHashSet();
    private final IntSet parentsFollowed = new IntOpenHashSet();
    private final IntSet ancestors = new IntOpenHashSet();
    private int session;
    private int lastStep;

    public SeenText(ActionTerms terms) {
        mentions = new Mentions(terms);
    }

    public Mentions mentions() {
        return mentions;
    }

    /** Takes in what the session has seen since the last call, and drops what it was only expected to see. */
    public void catchUp(Session asking) {
        boolean goesOn = asking.row() == session && lastStep != 0;
        if (!goesOn) {
            seen.clear();
        }
        expected.clear();
        Stream<RecordedStep> steps = goesOn
                ? new RecordedStep(asking.state(), lastStep).later().filter(RecordedStep::isSighting)
                : SeenItems.of(asking).sightings().stream();
        steps.forEach(step -> takeIn(step.item(), seen));
        session = asking.row();
        lastStep = asking.lastStep();
    }

    /** Takes in an item that the session is about to see. */
    public void expect(Item item) {
        takeIn(item, expected);
    }

    public boolean sees(Item item) {
        return seen.contains(item.ordinal()) || expected.contains(item.ordinal());
    }

    /** Searches the trusted items, newest first, as far as it takes, and says whether they ground the action. */
    public boolean grounds(TenantReader reader) {
        while (!mentions.terms().groundedBy(reader.read(view -> given(view.state())))) {
            if (trusted.isEmpty()) {
                return false;
            }
            IntList newest = trusted.subList(Math.max(0, trusted.size() - ITEMS_PER_LOOK), trusted.size());
            mentions.search(reader, newest);
            newest.clear();
        }
        return true;
    }

    /** Searches every item, and then the lineage behind those that have a term which no trusted one has. */
    public void searchAll(TenantReader reader) {
        for (IntList items : List.of(trusted, untrusted)) {
            mentions.search(reader, items);
            items.clear();
        }
        BitSet clues = mentions.terms().cluesBeyond(reader.read(view -> given(view.state())));
        for (boolean more = true; more && isComplete(); ) {
            IntList earlier = reader.read(view -> stepBack(view.state(), clues));
            mentions.search(reader, earlier);
            more = !earlier.isEmpty();
        }
    }

    /** The terms in what was searched that is seen, trusted and not erased, by the state as it is now. */
    public BitSet given(TenantState state) {
        BitSet given = new BitSet();
        mentions.items()
                .mapToObj(state::item)
                .filter(item -> sees(item) && !item.erased() && state.trust().trusted(item))
                .forEach(item -> given.or(mentions.termsOf(item.ordinal())));
        return given;
    }

    /** Whether the item lies behind one that has a clue. */
    public boolean isAncestor(Item item) {
        return ancestors.contains(item.ordinal());
    }

    /** False if the lineage was too long to search. */
    public boolean isComplete() {
        return ancestors.size() <= MOST_ANCESTORS;
    }

    private void takeIn(Item item, IntSet into) {
        if (into.add(item.ordinal())) {
            (item.state().trust().trusted(item) ? trusted : untrusted).add(item.ordinal());
        }
    }

    /** Derived edges are followed to their end, and exposed ones only from an item that has a clue itself. */
    private IntList stepBack(TenantState state, BitSet clues) {
        List<Item> carriers = mentions.items()
                .filter(ordinal -> !carriersFollowed.contains(ordinal)
                        && mentions.termsOf(ordinal).intersects(clues))
                .mapToObj(state::item)
                .filter(item -> isAncestor(item) || sees(item))
                .toList();
        IntList found = new IntArrayList();
        Consumer<Item> reach = item -> {
            if (ancestors.add(item.ordinal())) {
                found.add(item.ordinal());
            }
        };
        Deque<Item> waiting = new ArrayDeque<>(carriers);
        while (!waiting.isEmpty()) {
            Item item = waiting.remove();
            if (isComplete() && parentsFollowed.add(item.ordinal())) {
                item.derivedFrom().forEach(parent -> {
                    reach.accept(parent);
                    waiting.add(parent);
                });
            }
        }
        carriers.forEach(carrier -> carriersFollowed.add(carrier.ordinal()));
        List<RecordedStep> writings = carriers.stream()
                .filter(Item::hasExposedEdges)
                .flatMap(item -> item.authoredAt().stream())
                .toList();
        if (!writings.isEmpty()) {
            SeenItems exposure = SeenItems.before(writings.get(0));
            writings.forEach(exposure::include);
            exposure.anyMatch(step -> {
                reach.accept(step.item());
                return !isComplete();
            });
        }
        return found;
    }
}
