package io.memoryledger.web.console;

import io.memoryledger.api.WireName;
import io.memoryledger.api.command.ReviewAction;
import io.memoryledger.api.command.ReviewMemory;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.api.query.ListReviews;
import io.memoryledger.api.query.NodeType;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.servlet.ModelAndView;

/** The review queue. */
@Controller
class ReviewPages {
    /** The three buttons. */
    enum Choice implements WireName {
        APPROVED,
        WIDENED,
        REJECTED
    }

    @GetMapping("/console/reviews")
    ModelAndView queue(ConsoleRequest visit) {
        return visit.page("reviews")
                .addObject("page", visit.show(new ListReviews(visit.rows(), visit.form.optional("cursor"))));
    }

    @PostMapping("/console/reviews")
    ModelAndView review(ConsoleRequest visit) {
        Choice choice = visit.form.requiredChoice("choice", Choice.class);
        Verdict verdict = choice == Choice.REJECTED ? Verdict.REJECT : Verdict.APPROVE;
        String id = visit.form.required("item");
        boolean action = visit.form.requiredChoice("type", NodeType.class) == NodeType.ACTION;
        if (action) {
            visit.call(new ReviewAction(id, verdict));
        } else {
            visit.call(new ReviewMemory(id, verdict, choice == Choice.WIDENED ? Scope.WORKSPACE : null));
        }
        FormNotice notice =
                switch (choice) {
                    case APPROVED -> action ? FormNotice.ALLOWED : FormNotice.APPROVED;
                    case WIDENED -> FormNotice.WIDENED;
                    case REJECTED -> FormNotice.REJECTED;
                };
        String cursor = visit.form.optional("cursor");
        return visit.done(
                notice, "/console/reviews" + (cursor == null ? "" : "?cursor=" + ConsoleLinks.encode(cursor)));
    }

    @PostMapping("/console/reinstatements")
    ModelAndView reinstate(ConsoleRequest visit) {
        String id = visit.form.required("item");
        visit.call(new ReviewMemory(id, Verdict.APPROVE, visit.form.choice("scope", Scope.class), true));
        return visit.done(FormNotice.REINSTATED, "/console/memories/" + ConsoleLinks.encode(id));
    }
}
