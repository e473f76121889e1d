package io.memoryledger.projections.lineage;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.query.EdgeType;
import io.memoryledger.api.query.GetLineage.Edge;
import io.memoryledger.api.query.GetLineage.Hold;
import io.memoryledger.api.query.GetLineage.Lineage;
import io.memoryledger.api.query.GetLineage.Node;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.Excerpts;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A graph of limited size, drawn under the read lock. Exposure is drawn through the session in which it happened. */
final class Graph {
    private final LedgerView view;
    private final int limit;
    private final IntFunction<List<Hold>> holds;
    private final List<Node> nodes = new ArrayList<>();
    private final Set<Edge> edges = new LinkedHashSet<>();
    private final Map<Item, Integer> items = new LinkedHashMap<>();
    private final Map<Session, Integer> sessions = new LinkedHashMap<>();
    private final Int2IntMap ordinalOfNode = new Int2IntOpenHashMap();
    private final IntSet omitted = new IntOpenHashSet();
    private int actions;
    private int omittedActions;

    Graph(LedgerView view, int limit, IntFunction<List<Hold>> holds) {
        this.view = view;
        this.limit = limit;
        this.holds = holds;
    }

    /** Whether it is in the graph now. */
    boolean add(Item item) {
        if (items.containsKey(item)) {
            return true;
        }
        if (items.size() + actions >= limit) {
            omitted.add(item.ordinal());
            return false;
        }
        ordinalOfNode.put(nodes.size(), item.ordinal());
        items.put(item, nodes.size());
        return nodes.add(GraphNodes.of(nodes.size(), item, view.now(), holds.apply(item.ordinal())));
    }

    /** Adds an item with the session that wrote it, unless a derived edge from the cause explains it. */
    void addExposed(Item item, @Nullable Item cause) {
        if (add(item) && (cause == null || !item.derivedFrom().contains(cause)) && item.hasExposedEdges()) {
            Session writer = item.authoredAt().orElseThrow().session();
            edges.add(new Edge(add(writer), requireNonNull(items.get(item)), EdgeType.WROTE, item.sequence()));
        }
    }

    void add(Action action) {
        if (items.size() + actions >= limit) {
            omittedActions++;
            return;
        }
        actions++;
        int session = add(action.session());
        long asked = action.asks().get(0).sequence();
        edges.add(new Edge(session, nodes.size(), EdgeType.ASKED, asked));
        nodes.add(GraphNodes.of(nodes.size(), action, view.now()));
    }

    /** Draws the derived edges among the items, and the sightings by the drawn sessions of those that {@code matter}. */
    Graph connect(Predicate<Item> matter) {
        Deque<Session> waiting = new ArrayDeque<>(sessions.keySet());
        while (!waiting.isEmpty() && sessions.size() < 2 * limit) {
            Session session = waiting.remove();
            for (RecordedStep continued : session.inheritedAt()) {
                if (!sessions.containsKey(continued.session())) {
                    waiting.add(continued.session());
                }
                edges.add(new Edge(add(continued.session()), add(session), EdgeType.SEEN, session.sequence()));
            }
        }
        items.forEach((item, node) -> {
            for (Item parent : item.derivedFrom()) {
                Optional.ofNullable(items.get(parent))
                        .ifPresent(from -> edges.add(new Edge(from, node, EdgeType.DERIVED, item.sequence())));
            }
            for (RecordedStep sighting : matter.test(item) ? item.sightings() : List.<RecordedStep>of()) {
                Integer session = sessions.get(sighting.session());
                if (session != null && !edges.contains(new Edge(session, node, EdgeType.WROTE, item.sequence()))) {
                    edges.add(new Edge(node, session, EdgeType.SEEN, sighting.sequence()));
                }
            }
        });
        return this;
    }

    List<Node> nodes() {
        return nodes;
    }

    /** Adds the text, without the read lock. */
    Answer<Lineage> answer(TenantData tenant) {
        Excerpts texts = Excerpts.of(tenant, ordinalOfNode.values().intStream());
        List<Node> worded = nodes.stream()
                .map(node -> new Node(
                        node.node(),
                        node.type(),
                        node.id(),
                        node.revision(),
                        node.sequence(),
                        node.label(),
                        node.status(),
                        node.decision(),
                        node.review(),
                        node.compromised(),
                        texts.get(ordinalOfNode.get(node.node())),
                        node.holds()))
                .toList();
        return texts.shownIn(tenant, new Lineage(worded, List.copyOf(edges), omitted.size() + omittedActions));
    }

    private int add(Session session) {
        return sessions.computeIfAbsent(session, absent -> {
            nodes.add(GraphNodes.of(nodes.size(), session));
            return nodes.size() - 1;
        });
    }
}
