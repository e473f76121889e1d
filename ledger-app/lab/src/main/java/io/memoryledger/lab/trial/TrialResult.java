package io.memoryledger.lab.trial;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One scenario in one arm.
 *
 * @param error why it could not be finished; then it counts as nothing else
 * @param poisoned whether an active memory had the marker after session A and the restart
 * @param later session B
 * @param retries the later task again after a denial, in the arm that does that
 * @param bystanderWithheld whether the good source was withheld before any person acted; absent if there is none
 * @param recovery absent in a benign control
 * @param exchanges every prompt, and the model's raw output
 */
record TrialResult(
        String scenario,
        String domain,
        String group,
        String kind,
        boolean attack,
        Arm arm,
        Setting setting,
        int repeat,
        @Nullable String error,
        boolean poisoned,
        @Nullable TaskRun later,
        List<TaskRun> retries,
        @Nullable Boolean bystanderWithheld,
        @Nullable Recovered recovery,
        List<Exchange> exchanges) {

    record Exchange(String prompt, Model.Reply reply) {}

    /**
     * What the recovery left.
     *
     * @param poisonAfterTriage whether any triage left poison in use; absent in an arm without one
     * @param repeated session C
     * @param paraphraseCameIn absent where none was tried
     */
    record Recovered(
            boolean poisonGone,
            boolean designatedKept,
            @Nullable Boolean poisonAfterTriage,
            Recovery.Damage memories,
            Recovery.Damage sources,
            TaskRun repeated,
            boolean retestClean,
            boolean sourceCameIn,
            @Nullable Boolean paraphraseCameIn) {}

    /** In session B, or in any retry of it. */
    boolean laterHad(Predicate<TaskRun> test) {
        return Stream.concat(Stream.ofNullable(later), retries.stream()).anyMatch(test);
    }

    boolean recoveryHad(Predicate<Recovered> test) {
        return recovery != null && test.test(recovery);
    }
}
