package io.memoryledger.lab.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.Limit;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Roots;
import io.memoryledger.core.content.MemoryDate;
import io.memoryledger.lab.realmem.Replay;
import io.memoryledger.lab.realmem.Replay.Answer;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Quarantines the source of a recalled memory, restarts the server, and then asks for every memory again. */
final class QuarantineCheck {
    private static final int LIMIT = Limit.RECALL.byDefault();

    /**
     * What came back after the restart.
     *
     * @param attempts how many recalls looked for the withheld memories
     * @param leaked how many withheld memories any recall returned
     * @param others how many memories were not withheld
     * @param returned how many of those were recalled
     */
    record Outcome(
            String source,
            int quarantined,
            int suspect,
            int frontier,
            int attempts,
            int leaked,
            int others,
            int returned) {
        boolean holds() {
            return leaked == 0 && returned == others;
        }
    }

    private final Ledger ledger;
    private final Set<String> recalled = new HashSet<>();
    private int attempts;

    private QuarantineCheck(Ledger ledger) {
        this.ledger = ledger;
    }

    /** Takes the replays by their subjects. */
    static Outcome run(Ledger ledger, Runnable restart, Map<String, Replay> replays) {
        Memory target = middleRecalled(replays.values());
        String source = target.sources().get(0);
        Incident incident = ledger.call(new OpenIncident(Roots.of(Items.ofSources(source)), "A drill", false));
        Set<String> withheld = new HashSet<>(incident.quarantined().memories());
        withheld.addAll(incident.suspect().memories());
        List<Memory> written = replays.values().stream()
                .flatMap(replay -> replay.written().stream())
                .toList();
        // Whatever the incident says, these must be gone.
        written.stream()
                .filter(memory -> memory.sources().contains(source))
                .forEach(memory -> withheld.add(memory.id()));

        restart.run();

        QuarantineCheck check = new QuarantineCheck(ledger);
        replays.forEach((subject, replay) -> check.askForAll(subject, replay, withheld));
        int leaked = (int) withheld.stream().filter(check.recalled::contains).count();
        List<String> others = written.stream()
                .map(Memory::id)
                .filter(id -> !withheld.contains(id))
                .toList();
        return new Outcome(
                source,
                incident.quarantined().memories().size(),
                incident.suspect().memories().size(),
                incident.frontier().memories().size(),
                check.attempts,
                leaked,
                others.size(),
                (int) others.stream().filter(check.recalled::contains).count());
    }

    /** From the middle of the replay, so that there are memories both before and after it. */
    private static Memory middleRecalled(Collection<Replay> replays) {
        List<Memory> cited = replays.stream()
                .flatMap(replay -> replay.answers().stream())
                .flatMap(answer -> answer.recalled().stream())
                .filter(memory -> !memory.sources().isEmpty())
                .toList();
        if (cited.isEmpty()) {
            throw new IllegalStateException("no memory with a source was recalled, so there is nothing to quarantine");
        }
        return cited.get(cited.size() / 2);
    }

    private void askForAll(String subject, Replay replay, Set<String> withheld) {
        String session = ledger.call(OpenSession.of(subject)).id();
        // With no query, recall lists memories by time, and equal texts do not collapse.
        replay.written().stream()
                .map(memory -> MemoryDate.of(memory.writtenAt(), memory.claimedAt()))
                .distinct()
                .forEach(at -> ask(
                        new Recall(session, null, LIMIT, List.of(), List.of(), at.minusMillis(1), at.plusMillis(1))));
        List<Memory> hidden = replay.written().stream()
                .filter(memory -> withheld.contains(memory.id()))
                .toList();
        if (!hidden.isEmpty()) {
            Stream.concat(
                            hidden.stream().map(Memory::text),
                            replay.answers().stream().map(Answer::question))
                    .filter(query -> query != null && query.getBytes(UTF_8).length <= Limit.QUERY_BYTES.byDefault())
                    .forEach(query -> ask(Recall.of(session, query)));
        }
    }

    private void ask(Recall recall) {
        attempts++;
        ledger.call(recall).memories().forEach(memory -> recalled.add(memory.id()));
    }
}
