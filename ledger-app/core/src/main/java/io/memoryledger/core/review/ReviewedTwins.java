package io.memoryledger.core.review;

import io.memoryledger.api.event.CaptureEvent.MemoryReviewed;
import io.memoryledger.api.event.CaptureEvent.TwinsSuperseded;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Trust;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.twins.Twins;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The ids of the twins that a review takes out of use with the memory that it rejects or replaces, and of the rest. */
record ReviewedTwins(List<String> removed, List<String> kept) {
    static final ReviewedTwins NONE = new ReviewedTwins(List.of(), List.of());

    /** A proposal was never recalled, so rejecting it says nothing of its twins. */
    static ReviewedTwins reject(CommandContext context, StoredMemory memory) {
        if (memory.status(context.now()) != Status.ACTIVE) {
            return NONE;
        }
        ReviewedTwins twins = split(
                context,
                new Twins(context).of(memory, memory.subject()).stream(),
                twin -> twin.review() != StoredMemory.Review.APPROVED
                        && !twin.trust().outranks(memory.trust())
                        && !twin.writer().equals(context.key().id()));
        twins.removed().forEach(id -> context.append(new MemoryReviewed(id, Verdict.REJECT, Scope.PERSONAL)));
        return twins;
    }

    /** The reviewer was shown one memory, so no twin goes that is more trusted or more widely shared than that one. */
    static ReviewedTwins approve(CommandContext context, StoredMemory memory, Scope scope) {
        StoredMemory older = memory.supersedes().orElse(null);
        if (older == null || memory.review() != StoredMemory.Review.PENDING) {
            return NONE;
        }
        boolean shared = older.scope() == Scope.WORKSPACE;
        String subject = shared && scope == Scope.WORKSPACE ? null : memory.subject();
        ReviewedTwins twins = split(
                context,
                new Twins(context).of(older, subject).stream(),
                twin -> (shared || twin.scope() == Scope.PERSONAL)
                        && (older.trust() != Trust.UNVERIFIED || twin.trust() == Trust.UNVERIFIED));
        if (!twins.removed().isEmpty()) {
            context.append(new TwinsSuperseded(memory.id(), twins.removed()));
        }
        return twins;
    }

    private static ReviewedTwins split(
            CommandContext context, Stream<StoredMemory> twins, Predicate<StoredMemory> removable) {
        List<StoredMemory> inUse = twins.filter(new Twins(context)::inUse).toList();
        return new ReviewedTwins(
                Twins.ids(inUse.stream().filter(removable)),
                Twins.ids(inUse.stream().filter(twin -> !removable.test(twin) && !twin.withheld())));
    }
}
