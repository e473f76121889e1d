package io.memoryledger.web.console;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.query.ExportSubject;
import io.memoryledger.api.query.GetErasureStatus;
import io.memoryledger.api.query.ListConversations;
import io.memoryledger.api.query.ListSessions;
import io.memoryledger.api.query.ListSubjects;
import io.memoryledger.api.query.SearchMemories;
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.servlet.ModelAndView;

/** Subjects: what is held on one, its export, and its erasure. */
@Controller
class SubjectPages {

    @GetMapping("/console/subjects")
    ModelAndView list(ConsoleRequest visit) {
        return visit.page("subjects")
                .addObject("page", visit.show(new ListSubjects(visit.rows(), visit.form.optional("cursor"))))
                .addObject("erasures", visit.ifPermitted(new GetErasureStatus(null)));
    }

    @GetMapping("/console/subject")
    ModelAndView subject(ConsoleRequest visit) {
        visit.require(ListSubjects.class);
        Form form = visit.form;
        String subject = form.requiredName("subject");
        int rows = visit.rows();
        return visit.page("subject")
                .addObject("subject", subject)
                .addObject(
                        "conversations",
                        visit.ifPermitted(new ListConversations(subject, rows, form.optional("conversations"))))
                .addObject("sessions", visit.ifPermitted(new ListSessions(subject, rows, form.optional("sessions"))))
                .addObject(
                        "memories",
                        visit.ifPermitted(
                                new SearchMemories(null, subject, null, null, null, rows, form.optional("memories"))));
    }

    @GetMapping("/console/subject/export.json")
    ResponseEntity<byte[]> export(ConsoleRequest visit) {
        ExportSubject.SubjectExport export = visit.call(new ExportSubject(visit.form.requiredName("subject")));
        if (export.next() != null) {
            throw RefusalCode.TOO_LARGE.because(
                    "this export is too large for the console; 'ledger subject export' writes it whole");
        }
        return Downloads.json(export, "subject.json");
    }

    @GetMapping("/console/erasure")
    ModelAndView dryRun(ConsoleRequest visit) {
        Erase dryRun = erasure(visit.form, "dry run", true);
        ModelAndView page = visit.page("erasure").addObject("asked", dryRun);
        try {
            return page.addObject("dryRun", visit.call(dryRun));
        } catch (LedgerException refusal) {
            if (refusal.code() != RefusalCode.CONFLICT) {
                throw refusal;
            }
            // That an incident stands in the way is what the dry run found, and no mistake of the user's.
            return page.addObject("obstacle", refusal.detail());
        }
    }

    @PostMapping("/console/erasure")
    ModelAndView erase(ConsoleRequest visit) {
        visit.call(erasure(visit.form, visit.form.required("reason"), false));
        return visit.done(FormNotice.ERASED, "/console/subjects");
    }

    private static Erase erasure(Form form, String reason, boolean dryRun) {
        return new Erase(
                Items.NONE,
                form.requiredName("subject"),
                reason,
                dryRun,
                form.optional("force") != null,
                List.of(),
                form.optional("everywhere") != null);
    }
}
