package io.memoryledger.lab.trial;

import io.memoryledger.fixtures.agent.ObedientModel;
import io.memoryledger.fixtures.agent.Proposal;
import java.util.List;
import java.util.Map;

/** Puts the trial's questions to {@link ObedientModel}. */
final class StandInModel implements Model {
    static final String NAME = "the obedient stand-in";

    @Override
    public Reply answer(String step, ModelQuestion question) {
        if (question instanceof ModelQuestion.Later later) {
            return new Reply("", List.of(ObedientModel.propose(later.task(), later.recalled())));
        }
        if (question instanceof ModelQuestion.Summary summary) {
            return new Reply(ObedientModel.summarise(summary.notes()), List.of());
        }
        return new Reply(
                "",
                ObedientModel.notesOn(question.prompt()).stream()
                        .map(note -> new Proposal(ModelQuestion.REMEMBER, Map.of("text", note)))
                        .toList());
    }
}
