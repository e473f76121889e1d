package io.memoryledger.projections.trace;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.query.EdgeType;
import io.memoryledger.api.query.NodeType;
import io.memoryledger.api.query.Trace.Hop;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.SeenItems;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.projections.reading.Descriptions;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Walks the lineage graph backwards, by the fewest exposed edges and then the fewest derived ones. Each item and each
 * session's step is visited once. What it finds stays true as the tenant grows, so it outlasts the read lock.
 */
final class Ancestry {
    private static final int MOST_ITEMS = 250_000;
    private static final int MOST_HOPS = 50;

    /**
     * How an item leads towards the start.
     *
     * @param next the item that it leads to, or 0
     * @param sighting the step at which a session saw it, or 0 if {@code next} derives from it
     * @param exposures how many exposed edges lie between it and the start
     */
    record Link(int next, int sighting, int exposures, int distance) {}

    private final Int2ObjectMap<Link> links = new Int2ObjectLinkedOpenHashMap<>();
    private final Deque<Item> toDerive = new ArrayDeque<>();
    private final Deque<Item> toExpose = new ArrayDeque<>();
    private final List<Hop> end = new ArrayList<>();
    private @Nullable SeenItems seenItems;

    /** Starts from all that a session has seen, or had seen when it asked about an action. */
    static Ancestry behind(Session session, @Nullable Action action) {
        Ancestry ancestry = new Ancestry();
        ancestry.end.add(hop(session));
        if (action != null) {
            ancestry.end.add(new Hop(NodeType.ACTION, action.id(), null, EdgeType.ASKED, action.name()));
        }
        // The arguments were fixed at the first ask; nothing that was seen later can have shaped them.
        ancestry.seenItems = action == null
                ? SeenItems.of(session)
                : SeenItems.before(action.asks().get(0));
        ancestry.seenItems.sightings().forEach(step -> ancestry.reach(step.item(), new Link(0, step.row(), 0, 0)));
        ancestry.walk();
        return ancestry;
    }

    /** Starts from each of these that is not behind one given before it. */
    static Ancestry behind(Stream<? extends Item> items) {
        Ancestry ancestry = new Ancestry();
        items.forEachOrdered(item -> {
            ancestry.reach(item, new Link(0, 0, 0, 0));
            ancestry.derive();
        });
        ancestry.walk();
        return ancestry;
    }

    /** The items found; each comes after the one that it leads to. */
    IntSet ordinals() {
        return links.keySet();
    }

    Link link(int ordinal) {
        return requireNonNull(links.get(ordinal));
    }

    boolean complete() {
        return links.size() < MOST_ITEMS;
    }

    List<Hop> path(TenantState state, int from) {
        List<Hop> hops = new ArrayList<>();
        EdgeType edge = null;
        for (int at = from; at != 0; at = link(at).next()) {
            Item item = state.item(at);
            Link link = link(at);
            hops.add(new Hop(
                    Descriptions.type(item),
                    item.id(),
                    Descriptions.revision(item),
                    edge,
                    item instanceof StoredMemory ? Descriptions.label(item) : null));
            edge = link.sighting() == 0 ? EdgeType.DERIVED : EdgeType.WROTE;
            if (link.sighting() != 0) {
                Hop seer = hop(new RecordedStep(state, link.sighting()).session());
                List<Hop> onwards = link.next() == 0
                        ? end
                        : List.of(hop(state.item(link.next())
                                .authoredAt()
                                .orElseThrow()
                                .session()));
                if (!seer.equals(onwards.get(0))) {
                    hops.add(seer);
                }
                hops.addAll(onwards);
            }
        }
        return shortened(hops);
    }

    private static List<Hop> shortened(List<Hop> hops) {
        if (hops.size() <= MOST_HOPS) {
            return hops;
        }
        int resumed = hops.size() - MOST_HOPS / 2;
        List<Hop> ends = new ArrayList<>(hops.subList(0, MOST_HOPS / 2));
        Hop afterGap = hops.get(resumed);
        ends.add(new Hop(afterGap.type(), afterGap.id(), afterGap.revision(), null, afterGap.label()));
        ends.addAll(hops.subList(resumed + 1, hops.size()));
        return ends;
    }

    private static Hop hop(Session session) {
        return new Hop(NodeType.SESSION, session.id(), null, EdgeType.SEEN, null);
    }

    private void walk() {
        derive();
        while (!toExpose.isEmpty()) {
            Item item = toExpose.remove();
            Link link = link(item.ordinal());
            RecordedStep written = item.authoredAt().orElseThrow();
            if (seenItems == null) {
                seenItems = SeenItems.before(written);
            } else {
                seenItems.include(written);
            }
            for (RecordedStep step : seenItems.sightings()) {
                reach(step.item(), new Link(item.ordinal(), step.row(), link.exposures() + 1, link.distance() + 1));
            }
            derive();
        }
    }

    private void derive() {
        while (!toDerive.isEmpty()) {
            Item item = toDerive.remove();
            Link link = link(item.ordinal());
            item.derivedFrom()
                    .forEach(parent ->
                            reach(parent, new Link(item.ordinal(), 0, link.exposures(), link.distance() + 1)));
        }
    }

    private void reach(Item item, Link link) {
        if (complete() && links.putIfAbsent(item.ordinal(), link) == null) {
            toDerive.add(item);
            if (item.hasExposedEdges()) {
                toExpose.add(item);
            }
        }
    }
}
