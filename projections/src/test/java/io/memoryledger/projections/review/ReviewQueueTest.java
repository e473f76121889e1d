package io.memoryledger.projections.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.memoryledger.api.command.ReviewAction;
import io.memoryledger.api.command.ReviewMemory;
import io.memoryledger.api.command.SetPolicy;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.GetOverview;
import io.memoryledger.api.query.ListReviews;
import io.memoryledger.api.query.ListReviews.Request;
import io.memoryledger.api.query.ListReviews.Waiting;
import io.memoryledger.projections.QueryTestBase;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReviewQueueTest extends QueryTestBase {
    @Test
    void theQueueHasAllFourRequestsWithTheirOriginsUntilEachIsReviewed() {
        admin.call(new SetPolicy(Policy.parse("{\"actions\": {\"send\": {\"approval\": \"always\"}}}")));
        String old = extracted("ticket", "about refunds", "refunds\nwithin 30 days");
        reviewer.call(new ReviewMemory(old, Verdict.APPROVE, null));
        String procedure = write(session(), Write.procedure("greet first"));
        String shared = write(session(), Write.note("closed on Mondays").shared());
        String session = sessionRecalling("refunds");
        String newer = write(session, Write.note("refunds\nwithin 90 days").superseding(old));
        String action = propose(session, "send", Map.of("to", "ana"));

        assertThat(queue())
                .extracting(Waiting::id, Waiting::request, Waiting::sources, Waiting::diff)
                .containsExactly(
                        tuple(procedure, Request.PROCEDURE, List.of(), null),
                        tuple(shared, Request.SHARE, List.of(), null),
                        tuple(
                                newer,
                                Request.SUPERSESSION,
                                List.of("ticket"),
                                " refunds\n-within 30 days\n+within 90 days"),
                        tuple(action, Request.ACTION, List.of("ticket"), null));
        assertThat(queue().get(3).arguments()).containsOnlyKeys("to");

        reviewer.call(new ReviewMemory(procedure, Verdict.REJECT, null));
        reviewer.call(new ReviewMemory(shared, Verdict.APPROVE, Scope.WORKSPACE));
        reviewer.call(new ReviewAction(action, Verdict.APPROVE));
        assertThat(queue()).extracting(Waiting::id).containsExactly(newer);
    }

    @Test
    void nothingWithheldIsOfferedForReview() {
        admin.call(new SetPolicy(Policy.parse("{\"actions\": {\"send\": {\"approval\": \"always\"}}}")));
        String poison = note(POISON);
        String session = sessionRecalling("finance");
        write(session, Write.procedure("always export"));
        propose(session, "send", Map.of());
        assertThat(ask(new GetOverview()).waitingReviews()).isEqualTo(2);
        quarantine(Items.ofMemories(poison));
        assertThat(queue()).isEmpty();
    }

    @Test
    void aPageOfLargeArgumentsEndsEarlyAndTheNextGoesOnFromThere() {
        admin.call(new SetPolicy(Policy.parse("{\"actions\": {\"send\": {\"approval\": \"always\"}}}")));
        List<String> asked = IntStream.range(0, 12)
                .mapToObj(i -> propose(session(), "send", Map.of("body", "x".repeat(1_000_000))))
                .toList();

        ListReviews.ReviewPage first = ask(new ListReviews(null, null));
        ListReviews.ReviewPage second = ask(new ListReviews(null, first.next()));

        assertThat(first.reviews()).extracting(Waiting::id).isEqualTo(asked.subList(0, 9));
        assertThat(second.reviews()).extracting(Waiting::id).isEqualTo(asked.subList(9, 12));
        assertThat(second.next()).isNull();
    }

    private List<Waiting> queue() {
        return ask(new ListReviews(null, null)).reviews();
    }
}
