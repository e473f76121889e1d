package io.memoryledger.projections.lineage;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.model.Decision;
import io.memoryledger.api.query.GetLineage.Hold;
import io.memoryledger.api.query.GetLineage.Node;
import io.memoryledger.api.query.NodeType;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.projections.reading.Descriptions;
import java.time.Instant;
import java.util.List;

/** How an item, a session or an action stands at one moment, as a node without text. */
final class GraphNodes {
    private GraphNodes() {}

    static Node of(int node, Item item, Instant now, List<Hold> holds) {
        return new Node(
                node,
                Descriptions.type(item),
                item.id(),
                Descriptions.revision(item),
                item.sequence(),
                Descriptions.label(item),
                Descriptions.status(item, now),
                null,
                null,
                null,
                null,
                holds);
    }

    static Node of(int node, Session session) {
        return new Node(
                node,
                NodeType.SESSION,
                session.id(),
                null,
                session.sequence(),
                session.subject(),
                null,
                null,
                null,
                session.compromised(),
                null,
                List.of());
    }

    static Node of(int node, Action action, Instant now) {
        // An action that was ever allowed may have run, whatever the gate said last.
        Decision decision = action.everAllowed() ? Decision.ALLOW : action.decision();
        return new Node(
                node,
                NodeType.ACTION,
                action.id(),
                null,
                action.asks().get(0).sequence(),
                action.name(),
                null,
                decision,
                Descriptions.review(action, now),
                null,
                null,
                List.of());
    }

    /** The same node in another state, which has it. */
    static Node in(TenantState state, Instant now, Node node) {
        return switch (node.type()) {
            case MEMORY -> of(node.node(), Lookup.memory(state, node.id()), now, List.of());
            case SOURCE ->
                of(
                        node.node(),
                        Lookup.source(state, node.id()).revision(requireNonNull(node.revision())),
                        now,
                        List.of());
            case SESSION -> of(node.node(), Lookup.session(state, node.id()));
            case ACTION -> of(node.node(), Lookup.action(state, node.id()), now);
        };
    }
}
