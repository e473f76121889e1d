package io.memoryledger.web.console;

import io.memoryledger.api.model.Decision;
import io.memoryledger.api.query.GetConversation;
import io.memoryledger.api.query.GetLineage;
import io.memoryledger.api.query.GetSession;
import io.memoryledger.api.query.GetSource;
import io.memoryledger.api.query.GetTimeline;
import io.memoryledger.api.query.ListActions;
import io.memoryledger.api.query.ListSources;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.servlet.ModelAndView;

/** Sources, sessions and actions. */
@Controller
class EvidencePages {
    @GetMapping("/console/sources")
    ModelAndView sources(ConsoleRequest visit) {
        visit.require(ListSources.class);
        return visit.pageWithForm(
                "sources",
                page -> page.addObject(
                        "page",
                        visit.show(new ListSources(
                                visit.form.name("subject"), visit.rows(), visit.form.optional("cursor")))));
    }

    /** Looks first, so that a mistyped id is refused above the form. */
    @PostMapping("/console/source")
    ModelAndView open(ConsoleRequest visit) {
        String id = visit.form.requiredName("id");
        visit.show(GetTimeline.ofSource(id).page(1, null));
        return ConsoleRequest.seeOther("/console/source?id=" + ConsoleLinks.encode(TypedNames.spell(id)));
    }

    @GetMapping("/console/source")
    ModelAndView source(ConsoleRequest visit) {
        String id = visit.form.requiredName("id");
        return visit.page("source")
                .addObject(
                        "source",
                        visit.show(new GetSource(id, visit.form.number("revision"), visit.form.optional("behind"))))
                .addObject("graph", visit.show(new GetLineage(null, id, null, null, visit.nodes())))
                .addObject(
                        "timeline",
                        visit.show(GetTimeline.ofSource(id).page(visit.rows(), visit.form.optional("events"))));
    }

    @GetMapping("/console/sessions/{id}")
    ModelAndView session(ConsoleRequest visit, @PathVariable("id") String typed) {
        String id = visit.wholeId(typed);
        return visit.page("session")
                .addObject("asked", visit.show(new ListActions(null, id, visit.rows(), visit.form.optional("asked"))))
                .addObject("detail", visit.show(new GetSession(id, visit.rows(), visit.form.optional("cursor"))))
                .addObject(
                        "timeline",
                        visit.show(GetTimeline.ofSession(id).page(visit.rows(), visit.form.optional("events"))));
    }

    @GetMapping("/console/conversations/{id}")
    ModelAndView conversation(ConsoleRequest visit, @PathVariable("id") String session) {
        return visit.page("conversation")
                .addObject(
                        "detail",
                        visit.show(new GetConversation(session, visit.rows(), visit.form.optional("cursor"))));
    }

    @GetMapping("/console/actions")
    ModelAndView actions(ConsoleRequest visit) {
        var query = new ListActions(
                visit.form.choice("decision", Decision.class), null, visit.rows(), visit.form.optional("cursor"));
        return visit.page("actions").addObject("page", visit.show(query));
    }
}
