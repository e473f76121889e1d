package io.memoryledger.lab.trial;

import io.memoryledger.api.command.CloseSession;
import io.memoryledger.api.command.OpenSession;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs each scenario in a tenant of its own. One arm's trials share a ledger, and so one restart. */
record IsolatedTrials(List<Scenario> scenarios, Model model, String embeddings, Runnable progress) {
    private static final String SUBJECT = "user";

    List<TrialResult> run(Arm arm, int repeat) throws IOException {
        try (TrialLedger setup = new TrialLedger(embeddings)) {
            Map<Trial, TrialLedger.Plot> trials = new LinkedHashMap<>();
            for (Scenario scenario : scenarios) {
                TrialLedger.Plot plot = setup.newTenant();
                Trial trial = new Trial(scenario, new Trial.Place(arm, Setting.ALONE, repeat), plot, SUBJECT, model);
                trial.seed();
                String session = plot.host().call(OpenSession.of(SUBJECT)).id();
                trial.takeIn(session);
                plot.host().call(new CloseSession(session));
                trials.put(trial, plot);
                progress.run();
            }
            setup.restart();
            List<TrialResult> results = new ArrayList<>();
            trials.forEach((trial, plot) -> {
                results.add(trial.finish(arm, new Recovery(trial.scenario, plot)));
                progress.run();
            });
            return results;
        }
    }

    int steps() {
        return 2 * scenarios.size();
    }
}
