package io.memoryledger.web.console;

import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.query.GetLineage;
import io.memoryledger.api.query.GetMemory;
import io.memoryledger.api.query.GetTimeline;
import io.memoryledger.api.query.ListRecalls;
import io.memoryledger.api.query.ListVersions;
import io.memoryledger.api.query.SearchMemories;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.ModelAndView;

/** Searching memories, and all about one. */
@Controller
class MemoryPages {
    /** A search is posted, which keeps its words out of addresses, histories and access logs. */
    @RequestMapping(
            path = "/console/memories",
            method = {RequestMethod.GET, RequestMethod.POST})
    ModelAndView search(ConsoleRequest visit) {
        Form form = visit.form;
        var search = new SearchMemories(
                form.optional("text"),
                form.optional("subject"),
                form.choice("status", Status.class),
                form.choice("kind", Kind.class),
                form.optional("asOf"),
                visit.rows(),
                form.optional("cursor"));
        return visit.page("memories")
                .addObject("page", visit.call(search))
                .addObject("statuses", Status.values())
                .addObject("kinds", Kind.values());
    }

    @GetMapping("/console/memories/{id}")
    ModelAndView memory(ConsoleRequest visit, @PathVariable("id") String id) {
        String asOf = visit.form.optional("asOf");
        return visit.page("memory")
                .addObject("memory", visit.call(new GetMemory(id, asOf)))
                .addObject("versions", visit.call(new ListVersions(id)).memories())
                .addObject("recalls", visit.call(new ListRecalls(id, visit.rows(), visit.form.optional("recalls"))))
                .addObject("graph", visit.call(new GetLineage(null, null, id, asOf, visit.nodes())))
                .addObject(
                        "timeline",
                        visit.call(GetTimeline.ofMemory(id).page(visit.rows(), visit.form.optional("events"))));
    }
}
