package io.memoryledger.projections.lineage;

import io.memoryledger.api.query.GetLineage.Node;
import io.memoryledger.api.query.GetReplay;
import io.memoryledger.api.query.GetTimeline;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.past.PastState;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.timeline.HoldHistory;
import io.memoryledger.projections.timeline.Timelines;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads an incident's graph off the states that a replay of the log passes through. */
public final class GraphSteps {
    private GraphSteps() {}

    public static Answer<GetReplay.ReplayPage> of(TenantData tenant, GetReplay query) {
        int limit = Page.size(query.limit());
        GetTimeline.Timeline timeline = Timelines.page(
                        tenant, GetTimeline.ofIncident(query.id()).page(limit, query.cursor()))
                .reply();
        HoldHistory history = new HoldHistory(tenant, tenant, query.id());
        List<Node> nodes = tenant.read(
                view -> Lineages.ofIncident(view, query.id(), history, limit).nodes());
        Map<Integer, Node> last = new HashMap<>();
        List<GetReplay.ReplayStep> steps = new ArrayList<>();
        PastState.afterEach(
                tenant,
                timeline.entries().stream()
                        .map(GetTimeline.TimelineEntry::sequence)
                        .toList(),
                state -> {
                    List<Node> changed = new ArrayList<>();
                    for (Node node : nodes) {
                        if (node.sequence() < state.size()) {
                            Node then = GraphNodes.in(state, state.lastEventAt(), node);
                            if (!then.equals(last.put(node.node(), then))) {
                                changed.add(then);
                            }
                        }
                    }
                    steps.add(new GetReplay.ReplayStep(state.size() - 1, changed));
                });
        return Answer.withoutText(new GetReplay.ReplayPage(steps, timeline.next()));
    }
}
