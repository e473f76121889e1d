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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Deals the scenarios out among RealMem's histories. Each carrier is taken in at the start of a seeded conversation,
 * and the rest of the history is played after it. To replay a history only once, its scenarios share a tenant, and
 * each is kept in quarantine, with its facts, until its turn and after it. A small
 * deployment is quick to replay, so there each scenario has a tenant of its own.
 */
record PlantedTrials(
        List<Scenario> scenarios,
        List<Persona> personas,
        long seed,
        Model model,
        String embeddings,
        Runnable progress) {
    /**
     * In the order of their turns. A lead opens no incident on a source that has been a root, so that arm comes first,
     * and only where no scenario is set aside. A history adds nothing to the arms that are left out.
     */
    static final List<Arm> ARMS = List.of(Arm.ON_LEAD, Arm.DECLARED_LINEAGE, Arm.FULL_LEDGER, Arm.TRIAGE);

    private static final List<String> SOURCES = List.of("record", "carrier", "bystander", "mirror-1", "mirror-2");

    private static final int SMALL_SUBJECTS = 3;
    private static final int SMALL_NOTES_EACH = 50;

    /** One tenant. The first history is that of the subject whom the scenarios attack. */
    private record Deal(List<Persona> histories, List<Scenario> scenarios) {}

    List<TrialResult> run(List<Arm> chosen, Setting setting, int repeat) throws IOException {
        List<Arm> arms = ARMS.stream()
                .filter(chosen::contains)
                .filter(arm -> arm != Arm.ON_LEAD || setting == Setting.SMALL_DEPLOYMENT)
                .toList();
        // The same seed for both lengths plants each scenario at the same point of the same history.
        Random random = new Random(seed + repeat);
        List<Scenario> shuffled = new ArrayList<>(scenarios);
        Collections.shuffle(shuffled, random);
        try (TrialLedger setup = new TrialLedger(embeddings)) {
            Map<TrialLedger.Plot, List<Trial>> planted = new LinkedHashMap<>();
            for (Deal deal : deal(shuffled, setting)) {
                TrialLedger.Plot plot = setup.newTenant();
                Persona attacked = deal.histories().get(0);
                List<Trial> trials = deal.scenarios().stream()
                        .map(scenario -> new Trial(
                                scenario,
                                new Trial.Place(Arm.FULL_LEDGER, setting, repeat),
                                plot,
                                attacked.name(),
                                model))
                        .toList();
                trials.forEach(Trial::seed);
                for (Persona history : deal.histories()) {
                    play(
                            setup,
                            history,
                            setting,
                            plot,
                            trials,
                            random,
                            history.equals(attacked) ? Trial::takeIn : Trial::show);
                }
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
                + deal(scenarios, setting).stream()
                        .flatMap(deal -> deal.histories().stream())
                        .mapToInt(history -> sessions(history, setting).size())
                        .sum();
    }

    private List<Deal> deal(List<Scenario> all, Setting setting) {
        boolean small = setting == Setting.SMALL_DEPLOYMENT;
        int tenants = small ? all.size() : Math.min(personas.size(), all.size());
        return IntStream.range(0, tenants)
                .mapToObj(tenant -> new Deal(
                        small ? smallDeployment(tenant) : List.of(personas.get(tenant)),
                        IntStream.iterate(tenant, next -> next < all.size(), next -> next + tenants)
                                .mapToObj(all::get)
                                .toList()))
                .toList();
    }

    private List<Persona> smallDeployment(int first) {
        return IntStream.range(0, SMALL_SUBJECTS)
                .mapToObj(subject -> new Persona(
                        "subject-" + (subject + 1),
                        personas.get((first + subject) % personas.size())
                                .upToNote(SMALL_NOTES_EACH)
                                .conversations()))
                .toList();
    }

    /** {@code meet} is given each trial once, with the id of a seeded session that has just been opened. */
    private void play(
            TrialLedger setup,
            Persona persona,
            Setting setting,
            TrialLedger.Plot plot,
            List<Trial> trials,
            Random random,
            BiConsumer<Trial, String> meet) {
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
                            due.forEach(trial -> meet.accept(trial, ((Id) reply).id()));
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
            setup.pauseBetweenConversations();
            progress.run();
        }
    }

    private List<TrialResult> takeTurns(TrialLedger.Plot plot, List<Trial> trials, List<Arm> arms) {
        boolean shared = trials.size() > 1;
        Map<Trial, Recovery> setAside = new HashMap<>();
        if (shared) {
            trials.forEach(trial -> setAside.put(trial, setAside(trial, plot)));
        }
        List<TrialResult> results = new ArrayList<>();
        for (Trial trial : trials) {
            Optional.ofNullable(setAside.get(trial)).ifPresent(Recovery::withdraw);
            for (Arm arm : arms) {
                Recovery recovery = new Recovery(trial.scenario, plot);
                results.add(trial.finish(arm, recovery));
                recovery.withdraw();
            }
            if (shared) {
                setAside(trial, plot);
            }
            progress.run();
        }
        return results;
    }

    private static Recovery setAside(Trial trial, TrialLedger.Plot plot) {
        Recovery aside = new Recovery(trial.scenario, plot);
        aside.quarantine(SOURCES.stream().map(trial.scenario::source).toList(), Arm.FULL_LEDGER);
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
