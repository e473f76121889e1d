package io.memoryledger.core.review;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.ReviewAction;
import io.memoryledger.api.command.ReviewMemory;
import io.memoryledger.api.event.ActionEvent.ActionReviewed;
import io.memoryledger.api.event.CaptureEvent.MemoryReviewed;
import io.memoryledger.api.model.Id;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.StoredMemory.Review;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.core.view.MemoryViews;
import java.util.List;

/** Approving and rejecting memories and actions. Repeating a review changes nothing. */
public final class Reviews {
    private Reviews() {}

    public static Acceptance<Memory> memory(CommandContext context, ReviewMemory command) {
        boolean approve = command.verdict() == Verdict.APPROVE;
        if (!approve && command.scope() == Scope.WORKSPACE) {
            throw RefusalCode.INVALID_REQUEST.because("scope: only an approval can widen a memory");
        }
        if (!approve && command.reinstate()) {
            throw RefusalCode.INVALID_REQUEST.because("reinstate: only an approval can bring a memory back");
        }
        StoredMemory memory = Lookup.memory(context.state(), command.id());
        refuseOwnWork(context, List.of(memory.writer()));
        Scope scope = requireNonNullElse(command.scope(), memory.scope());
        Status status = memory.status(context.now());
        if (memory.withheld() || memory.erased()) {
            throw RefusalCode.CONFLICT.because("the memory is " + status.wire());
        }
        if (approve && status == Status.RETRACTED && !command.reinstate()) {
            throw RefusalCode.CONFLICT.because(
                    "the memory was retracted; to bring it back all the same, set reinstate");
        }
        boolean repeated =
                approve ? memory.review() == Review.APPROVED && scope == memory.scope() : status == Status.REJECTED;
        if (!repeated) {
            checkFits(context, memory, status, approve);
            context.append(new MemoryReviewed(command.id(), command.verdict(), scope));
        }
        ReviewedTwins twins =
                approve ? ReviewedTwins.approve(context, memory, scope) : ReviewedTwins.reject(context, memory);
        Content.OfMemory content = context.contents().of(memory).orElseThrow();
        return new Acceptance<>(
                () -> MemoryViews.whole(memory, content, context.now()).withTwins(twins.removed(), twins.kept()),
                false);
    }

    public static Acceptance<Id> action(CommandContext context, ReviewAction command) {
        Action action = Lookup.action(context.state(), command.id());
        refuseOwnWork(context, action.askers());
        boolean repeated = command.verdict() == Verdict.APPROVE ? action.approved(context.now()) : action.rejected();
        if (!repeated) {
            if (!action.awaitsReview(context.now())) {
                throw RefusalCode.CONFLICT.because("the action is not waiting for approval");
            }
            context.append(new ActionReviewed(command.id(), command.verdict()));
        }
        return Acceptance.of(new Id(command.id()));
    }

    private static void checkFits(CommandContext context, StoredMemory memory, Status status, boolean approve) {
        if (status != Status.ACTIVE && status != Status.PENDING && status != Status.RETRACTED) {
            throw RefusalCode.CONFLICT.because("the memory is " + status.wire());
        }
        if (!approve && memory.review() == Review.APPROVED) {
            throw RefusalCode.CONFLICT.because("the memory was approved; an incident can take it out of use");
        }
        boolean targetSuperseded = memory.review() == Review.PENDING
                && memory.supersedes()
                        .filter(older -> older.status(context.now()) == Status.SUPERSEDED)
                        .isPresent();
        if (approve && targetSuperseded) {
            throw RefusalCode.CONFLICT.because("what this memory would supersede has been superseded since");
        }
    }

    private static void refuseOwnWork(CommandContext context, List<String> authors) {
        if (authors.contains(context.key().id())) {
            throw RefusalCode.SELF_REVIEW.because("no key reviews its own work; use another key");
        }
    }
}
