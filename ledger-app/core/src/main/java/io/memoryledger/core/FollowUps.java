package io.memoryledger.core;

import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.Incident;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.lead.LeadTriage;
import io.memoryledger.core.signs.SignSearch;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What follows a command: a look outside a quarantine's lineage, and the triage of an incident that a lead opened or of
 * an unlinked write. They read many texts, so they come after the command's own commit and outside the queue.
 *
 * @param submit decides a submission, and throws its refusal
 * @param lookLater has {@code LookPreparer.due} submitted some time soon
 * @param failed told of a follow-up that failed; the command itself stands, and what it withheld stays withheld
 */
public record FollowUps(
        CommandPreparer preparer,
        Function<Submission<?>, Result.Accepted<?>> submit,
        Runnable lookLater,
        Consumer<RuntimeException> failed) {
    /** In a small tenant, a call that may have quarantined something waits for the look, and its reply includes that. */
    public <R> Result.Accepted<R> after(String actor, Result.Accepted<R> result) {
        R reply = result.reply();
        Optional<String> denied = reply instanceof AskGate.Answer answer && answer.decision() == Decision.DENY
                ? Optional.of(answer.id())
                : Optional.empty();
        try {
            result.triagesDue()
                    .forEach(due -> submit.apply(preparer.prepare(actor, due)).orThrow());
            if (result.lookDue() && (denied.isPresent() || reply instanceof Incident) && isSmall()) {
                reply = look(actor, reply);
            } else if (result.lookDue()) {
                lookLater.run();
            }
            denied.flatMap(action -> preparer.reader().read(view -> LeadTriage.dueAfter(view.state(), action)))
                    .ifPresent(due -> submit.apply(preparer.prepare(actor, due)).orThrow());
        } catch (RuntimeException failure) {
            failed.accept(failure);
            lookLater.run();
        }
        return new Result.Accepted<>(reply, result.created());
    }

    private boolean isSmall() {
        return preparer.reader().read(view -> SignSearch.isQuickIn(view.state()));
    }

    @SuppressWarnings("unchecked") // An incident is replaced by an incident.
    private <R> R look(String actor, R reply) {
        R shown = reply;
        for (Submission<Incident> look : preparer.looks().due(actor)) {
            Incident looked = (Incident) submit.apply(look).reply();
            if (reply instanceof Incident first && first.cleared() == null && Objects.equals(first.id(), looked.id())) {
                shown = (R) looked.withChanged(first.changed() + looked.changed());
            }
        }
        return shown;
    }
}
