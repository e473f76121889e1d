package io.memoryledger.web.console;

import io.memoryledger.api.Json;
import io.memoryledger.api.command.TriageIncident;
import io.memoryledger.api.model.Change;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.query.GetFrontier;
import io.memoryledger.api.query.GetIncident;
import io.memoryledger.api.query.GetLineage;
import io.memoryledger.api.query.GetReplay;
import io.memoryledger.api.query.GetReport;
import io.memoryledger.api.query.GetTimeline;
import io.memoryledger.api.query.ListIncidents;
import io.memoryledger.api.query.NodeType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.ResponseBody;
import org.springframework.web.servlet.ModelAndView;

/** The list of incidents, and the tabs of one. */
@Controller
class IncidentPages {
    private static final int MOST_SURVIVORS_OFFERED = 50;
    private static final int MOST_REPLAYED = 1_000;

    @GetMapping("/console/incidents")
    ModelAndView list(ConsoleRequest visit) {
        var query = new ListIncidents(
                visit.form.choice("status", IncidentStatus.class), visit.rows(), visit.form.optional("cursor"));
        return visit.page("incidents").addObject("page", visit.show(query));
    }

    @GetMapping("/console/incidents/{id}")
    ModelAndView replay(ConsoleRequest visit, @PathVariable("id") String typed) {
        String id = visit.wholeId(typed);
        return tab(visit, id, "replay")
                .addObject(
                        "timeline",
                        visit.show(GetTimeline.ofIncident(id)
                                .page(visit.atMost(MOST_REPLAYED), visit.form.optional("events"))))
                .addObject("graph", graph(visit, id));
    }

    /** The page opens on the present, and asks for these only once its slider moves, since they take a replay of the log. */
    @GetMapping(path = "/console/incidents/{id}/steps", produces = MediaType.APPLICATION_JSON_VALUE)
    @ResponseBody
    byte[] steps(ConsoleRequest visit, @PathVariable("id") String id) {
        return Json.STRICT.writeValueAsBytes(
                visit.show(new GetReplay(id, visit.atMost(MOST_REPLAYED), visit.form.optional("events")))
                        .steps());
    }

    @GetMapping("/console/incidents/{id}/frontier")
    ModelAndView frontier(ConsoleRequest visit, @PathVariable("id") String id) {
        return tab(visit, id, "frontier")
                .addObject("page", visit.show(new GetFrontier(id, visit.rows(), visit.form.optional("cursor"))));
    }

    @GetMapping("/console/incidents/{id}/triage")
    ModelAndView triage(ConsoleRequest visit, @PathVariable("id") String id) {
        Incident dryRun = visit.call(new TriageIncident(id, true));
        return tab(visit, id, "triage").addObject("dryRun", dryRun).addObject("toRead", toRead(dryRun));
    }

    @GetMapping("/console/incidents/{id}/held")
    ModelAndView held(ConsoleRequest visit, @PathVariable("id") String id) {
        Map<String, String> excerpts = new HashMap<>();
        graph(visit, id).nodes().stream()
                .filter(node -> node.excerpt() != null)
                .forEach(node ->
                        excerpts.put(node.type().wire() + ":" + node.revision() + ":" + node.id(), node.excerpt()));
        return visit.page("incident/held")
                .addObject("detail", visit.show(new GetIncident(id, visit.rows(), visit.form.optional("cursor"))))
                .addObject("excerpts", excerpts);
    }

    @GetMapping("/console/incidents/{id}/impact")
    ModelAndView impact(ConsoleRequest visit, @PathVariable("id") String id) {
        return tab(visit, id, "impact");
    }

    @GetMapping("/console/incidents/{id}/retest")
    ModelAndView retest(ConsoleRequest visit, @PathVariable("id") String id) {
        GetReport.Report report = visit.show(new GetReport(id));
        List<GetLineage.Node> returned = graph(visit, id).nodes().stream()
                .filter(node -> node.type() == NodeType.MEMORY && node.status() == Status.ACTIVE)
                .limit(MOST_SURVIVORS_OFFERED)
                .toList();
        return visit.page("incident/retest")
                .addObject("detail", report.detail())
                .addObject("roots", report.roots())
                .addObject(
                        "last",
                        report.retests().stream()
                                .reduce((earlier, later) -> later)
                                .orElse(null))
                .addObject("returned", returned);
    }

    /** All that would need a verdict after a dry run. */
    static long toRead(Incident dryRun) {
        return dryRun.frontier().memories().size()
                + dryRun.unjudgedRevisions().size()
                + dryRun.changes().stream()
                        .filter(change -> change.standing() == Change.Standing.UNJUDGED)
                        .count();
    }

    static ModelAndView tab(ConsoleRequest visit, String id, String tab) {
        return visit.page("incident/" + tab).addObject("detail", visit.show(new GetIncident(id, 1, null)));
    }

    private static GetLineage.Lineage graph(ConsoleRequest visit, String id) {
        return visit.show(new GetLineage(id, null, null, null, visit.atMost(MOST_REPLAYED)));
    }
}
