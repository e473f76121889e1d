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
        return visit.page("containment").addObject("suspended", visit.show(new ListSuspensions()));
    }

    @PostMapping("/console/suspensions")
    ModelAndView suspend(ConsoleRequest visit) {
        Suspendable what = visit.form.requiredChoice("what", Suspendable.class);
        String name = visit.form.name("name");
        visit.call(new Suspend(
                what,
                what == Suspendable.WRITER && name != null ? visit.keyId(name) : name,
                visit.form.required("reason")));
        return visit.done(FormNotice.SUSPENDED, "/console/containment");
    }

    @PostMapping("/console/resumptions")
    ModelAndView resume(ConsoleRequest visit) {
        visit.call(new Resume(visit.form.requiredChoice("what", Suspendable.class), visit.form.requiredName("name")));
        return visit.done(FormNotice.RESUMED, "/console/containment");
    }
}
