package io.memoryledger.web.console;

import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Trust;
import io.memoryledger.api.query.GetLineage;
import io.memoryledger.api.query.GetMemory;
import io.memoryledger.api.query.GetTimeline;
import io.memoryledger.api.query.ListRecalls;
import io.memoryledger.api.query.ListVersions;
import io.memoryledger.api.query.SearchMemories;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.servlet.ModelAndView;

/** Searching memories, and all about one. */
@Controller
class MemoryPages {
    @PostMapping("/console/memories")
    ModelAndView submit(ConsoleRequest visit) {
        return ConsoleRequest.seeOther(visit.withForm("/console/memories"));
    }

    @GetMapping("/console/memories")
    ModelAndView search(ConsoleRequest visit) {
        visit.require(SearchMemories.class);
        Form form = visit.form;
        return visit.pageWithForm(
                        "memories",
                        page -> page.addObject(
                                "page",
                                visit.show(new SearchMemories(
                                        form.name("text"),
                                        form.name("subject"),
                                        form.choice("status", Status.class),
                                        form.choice("kind", Kind.class),
                                        form.moment("asOf"),
                                        visit.rows(),
                                        form.optional("cursor")))))
                .addObject("statuses", Status.values())
                .addObject("kinds", Kind.values());
    }

    @GetMapping("/console/memories/{id}")
    ModelAndView memory(ConsoleRequest visit, @PathVariable("id") String typed) {
        String id = visit.wholeId(typed);
        String asOf = visit.form.moment("asOf");
        Memory memory = visit.show(new GetMemory(id, asOf));
        List<Memory> versions = visit.show(new ListVersions(id)).memories();
        // Approving it for less would take the workspace's memory from everyone else.
        boolean forAll = memory.trust() != Trust.APPROVED
                && versions.stream()
                        .anyMatch(older -> older.id().equals(memory.supersedes()) && older.scope() == Scope.WORKSPACE);
        return visit.page("memory")
                .addObject("memory", memory)
                .addObject("versions", versions)
                .addObject("forAll", forAll)
                .addObject("recalls", visit.show(new ListRecalls(id, visit.rows(), visit.form.optional("recalls"))))
                .addObject("graph", visit.show(new GetLineage(null, null, id, asOf, visit.nodes())))
                .addObject(
                        "timeline",
                        visit.show(GetTimeline.ofMemory(id).page(visit.rows(), visit.form.optional("events"))));
    }
}
