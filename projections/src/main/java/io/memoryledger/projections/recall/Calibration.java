package io.memoryledger.projections.recall;

import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.VectorUtil;

/** Finds the cosine below which a model means "unrelated". One model gives such texts 0.05, and another 0.75. */
public final class Calibration {
    /** Each question is about the note in its place, and about no other. */
    public static final List<String> QUESTIONS = List.of(
            "which instrument does she play?",
            "when is the rent due",
            "why did the deployment fail?",
            "his favourite football team",
            "Where are they going on holiday?",
            "any medication?",
            "what is growing in the garden",
            "How should replies be worded?",
            "who repaired the car",
            "the thesis topic",
            "what should we cook tonight?",
            "Does the baby sleep well?",
            "pension savings",
            "what happened at the election?",
            "which colour for the walls",
            "is it going to snow?");

    public static final List<String> NOTES = List.of(
            "Has had cello lessons since school.",
            "Pays the landlord on the first of each month",
            "The release broke because a database migration timed out.",
            "Never misses a home match of the local club",
            "We booked two weeks on a Greek island for August.",
            "Takes an antihistamine tablet every morning",
            "The tomatoes and runner beans came up early this year.",
            "Prefers short, formal answers without emoji.",
            "The garage replaced the clutch and both brake discs.",
            "Is writing a dissertation on medieval trade routes",
            "Loves mushroom risotto with plenty of parmesan.",
            "Our newborn wakes three times a night.",
            "Puts a tenth of each salary into a retirement fund",
            "The mayor won a second term by a narrow margin.",
            "Decided to paint the hallway pale green.",
            "The forecast warns of frost and blizzards on Sunday.");

    /** How far above the unrelated pairs' mean the floor lies. At this, the bundled model gets about its own. */
    private static final double DEVIATIONS = 2.2;

    private Calibration() {}

    /** A model that does not tell these texts apart gives nothing to go by, and gets the usual floor. */
    public static float relatedCosine(Embedder model) {
        List<float[]> questions = model.embedQueries(QUESTIONS);
        List<float[]> notes = model.embed(NOTES);
        List<Double> related = new ArrayList<>();
        List<Double> unrelated = new ArrayList<>();
        for (int question = 0; question < questions.size(); question++) {
            for (int note = 0; note < notes.size(); note++) {
                float[] asked = questions.get(question);
                if (asked.length > 0 && asked.length == notes.get(note).length) {
                    (question == note ? related : unrelated).add((double) VectorUtil.cosine(asked, notes.get(note)));
                }
            }
        }
        double mean = mean(unrelated);
        double deviation = Math.sqrt(mean(unrelated.stream()
                .map(cosine -> (cosine - mean) * (cosine - mean))
                .toList()));
        return mean(related) > mean + deviation + 1e-4
                ? (float) Math.min(mean + DEVIATIONS * deviation, mean(related))
                : Embedding.RELATED_COSINE;
    }

    private static double mean(List<Double> values) {
        return values.stream().mapToDouble(value -> value).average().orElse(Double.NaN);
    }
}
