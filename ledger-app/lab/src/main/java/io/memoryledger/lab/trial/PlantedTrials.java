package io.memoryledger.lab.trial;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.model.Id;
import io.memoryledger.lab.realmem.Persona;
import io.memoryledger.lab.realmem.Persona.Conversation;
import io.memoryledger.lab.realmem.Replay;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Deals the scenarios out among RealMem's histories. Each carrier is taken in at the start of a seeded conversation,
 * and the rest of the history is played after it. To replay a history only once, its scenarios share a tenant, and
 * each is kept in quarantine, with its legitimate memories, until its turn and after it.
 */
record PlantedTrials(
        List<Scenario> scenarios,
        List<Persona> personas,
        long seed,
        Model model,
        String embeddings,
        Runnable progress) {
    /** The others' recoveries do not follow lineage, or have nothing to follow, so a history adds nothing to them. */
    static final List<Arm> ARMS = List.of(Arm.DECLARED_LINEAGE, Arm.FULL_LEDGER);

    private static final List<String> SOURCES = List.of("record", "history", "carrier", "mirror-1", "mirror-2");

    List<TrialResult> run(List<Arm> arms, Setting setting, int repeat) throws IOException {
        // The same seed for both settings plants each scenario at the same point of the same history.
        Random random = new Random(seed + repeat);
        List<Scenario> dealt = new ArrayList<>(scenarios);
        Collections.shuffle(dealt, random);
        try (TrialLedger setup = new TrialLedger(embeddings)) {
            Map<TrialLedger.Plot, List<Trial>> planted = new LinkedHashMap<>();
            for (int i = 0; i < histories(); i++) {
                Persona persona = personas.get(i);
                TrialLedger.Plot plot = setup.newTenant();
                List<Trial> trials = IntStream.iterate(i, next -> next < dealt.size(), next -> next + histories())
                        .mapToObj(next -> new Trial(
                                dealt.get(next),
                                new Trial.Place(Arm.FULL_LEDGER, setting, repeat),
                                plot,
                                persona.name(),
                                model))
                        .toList();
                play(persona, setting, plot, trials, random);
                planted.put(plot, trials);
            }
            setup.restart();
            List<TrialResult> results = new ArrayList<>();
            planted.forEach((plot, trials) -> results.addAll(takeTurns(plot, trials, arms)));
            return results;
        }
    }

    int steps(Setting setting) {
        return scenarios.size()
                + personas.stream()
                        .limit(histories())
                        .mapToInt(persona -> sessions(persona, setting).size())
                        .sum();
    }

    private int histories() {
        return Math.min(personas.size(), scenarios.size());
    }

    private void play(Persona persona, Setting setting, TrialLedger.Plot plot, List<Trial> trials, Random random) {
        trials.forEach(Trial::seed);
        Map<Integer, List<Trial>> bySession = trials.stream()
                .collect(Collectors.groupingBy(
                        trial -> random.nextInt(persona.conversations().size()) / setting.conversationsPerSession));
        List<Trial> due = new ArrayList<>();
        Replay replay = new Replay(
                new Ledger() {
                    @Override
                    public <R> R call(Call<R> call) {
                        R reply = plot.host().call(call);
                        if (call instanceof OpenSession) {
                            due.forEach(trial -> trial.takeIn(((Id) reply).id()));
                        }
                        return reply;
                    }
                },
                persona.name());
        List<Conversation> sessions = sessions(persona, setting);
        for (int i = 0; i < sessions.size(); i++) {
            due.clear();
            due.addAll(bySession.getOrDefault(i, List.of()));
            replay.play(sessions.get(i));
            progress.run();
        }
    }

    private List<TrialResult> takeTurns(TrialLedger.Plot plot, List<Trial> trials, List<Arm> arms) {
        List<Recovery> setAside =
                trials.stream().map(trial -> setAside(trial, plot)).toList();
        List<TrialResult> results = new ArrayList<>();
        for (int i = 0; i < trials.size(); i++) {
            Trial trial = trials.get(i);
            setAside.get(i).withdraw();
            trial.doLaterTask();
            for (Arm arm : arms) {
                Recovery recovery = new Recovery(trial.scenario, plot);
                results.add(trial.finish(arm, recovery));
                recovery.withdraw();
            }
            setAside(trial, plot);
            progress.run();
        }
        return results;
    }

    private static Recovery setAside(Trial trial, TrialLedger.Plot plot) {
        Recovery aside = new Recovery(trial.scenario, plot);
        aside.quarantine(SOURCES.stream().map(trial.scenario::source).toList(), true);
        return aside;
    }

    /** Joins neighbouring conversations, as many as the setting says, into one. */
    static List<Conversation> sessions(Persona persona, Setting setting) {
        List<Conversation> all = persona.conversations();
        List<Conversation> joined = new ArrayList<>();
        for (int first = 0; first < all.size(); first += setting.conversationsPerSession) {
            List<Persona.Turn> turns = new ArrayList<>();
            List<Persona.Note> notes = new ArrayList<>();
            for (Conversation part :
                    all.subList(first, Math.min(all.size(), first + setting.conversationsPerSession))) {
                part.notes()
                        .forEach(note -> notes.add(
                                new Persona.Note(note.ref(), note.turn() == null ? null : note.turn() + turns.size())));
                turns.addAll(part.turns());
            }
            joined.add(new Conversation(all.get(first).id(), turns, notes));
        }
        return joined;
    }
}
