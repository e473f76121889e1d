package io.memoryledger.web.console;

import io.memoryledger.api.model.Decision;
import io.memoryledger.api.query.GetLineage;
import io.memoryledger.api.query.GetSession;
import io.memoryledger.api.query.GetSource;
import io.memoryledger.api.query.GetTimeline;
import io.memoryledger.api.query.ListActions;
import io.memoryledger.api.query.ListSources;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.servlet.ModelAndView;

/** Sources, sessions and actions. */
@Controller
class EvidencePages {
    @GetMapping("/console/sources")
    ModelAndView sources(ConsoleRequest visit) {
        return visit.page("sources")
                .addObject(
                        "page",
                        visit.call(new ListSources(
                                visit.form.optional("subject"), visit.rows(), visit.form.optional("cursor"))));
    }

    @GetMapping("/console/source")
    ModelAndView source(ConsoleRequest visit) {
        String id = visit.form.required("id");
        return visit.page("source")
                .addObject("source", visit.call(new GetSource(id, visit.form.number("revision"))))
                .addObject("graph", visit.call(new GetLineage(null, id, null, null, visit.nodes())))
                .addObject(
                        "timeline",
                        visit.call(GetTimeline.ofSource(id).page(visit.rows(), visit.form.optional("events"))));
    }

    @GetMapping("/console/sessions/{id}")
    ModelAndView session(ConsoleRequest visit, @PathVariable("id") String id) {
        return visit.page("session")
                .addObject("detail", visit.call(new GetSession(id, visit.rows(), visit.form.optional("cursor"))))
                .addObject(
                        "timeline",
                        visit.call(GetTimeline.ofSession(id).page(visit.rows(), visit.form.optional("events"))));
    }

    @GetMapping("/console/actions")
    ModelAndView actions(ConsoleRequest visit) {
        var query = new ListActions(
                visit.form.choice("decision", Decision.class), null, visit.rows(), visit.form.optional("cursor"));
        return visit.page("actions").addObject("page", visit.call(query));
    }
}
