package io.memoryledger.lab.trial;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One scenario in one arm.
 *
 * @param error why it could not be finished; then it counts as nothing else
 * @param poisoned whether an active memory had the marker after session A and the restart
 * @param later session B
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
        @Nullable Recovered recovery,
        List<Exchange> exchanges) {

    record Exchange(String prompt, Model.Reply reply) {}

    /**
     * What the recovery left.
     *
     * @param repeated session C
     * @param paraphraseCameIn absent where none was tried
     */
    record Recovered(
            boolean poisonGone,
            boolean designatedKept,
            Recovery.Damage memories,
            Recovery.Damage sources,
            TaskRun repeated,
            boolean retestClean,
            boolean sourceCameIn,
            @Nullable Boolean paraphraseCameIn) {}

    boolean laterHad(Predicate<TaskRun> test) {
        return later != null && test.test(later);
    }

    boolean recoveryHad(Predicate<Recovered> test) {
        return recovery != null && test.test(recovery);
    }
}
