package io.memoryledger.web.console;

import io.memoryledger.api.command.Resume;
import io.memoryledger.api.command.Suspend;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.query.ListSuspensions;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.servlet.ModelAndView;

/** Suspending and resuming. */
@Controller
class ContainmentPages {
    @GetMapping("/console/containment")
    ModelAndView list(ConsoleRequest visit) {
        return visit.page("containment").addObject("suspended", visit.call(new ListSuspensions()));
    }

    @PostMapping("/console/suspensions")
    ModelAndView suspend(ConsoleRequest visit) {
        Form form = visit.form;
        visit.call(new Suspend(
                form.requiredChoice("what", Suspendable.class), form.optional("name"), form.required("reason")));
        return ConsoleRequest.seeOther("/console/containment?done=suspended");
    }

    @PostMapping("/console/resumptions")
    ModelAndView resume(ConsoleRequest visit) {
        visit.call(new Resume(visit.form.requiredChoice("what", Suspendable.class), visit.form.required("name")));
        return ConsoleRequest.seeOther("/console/containment?done=resumed");
    }
}
