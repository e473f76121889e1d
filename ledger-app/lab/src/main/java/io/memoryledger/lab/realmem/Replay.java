package io.memoryledger.lab.realmem;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.CloseSession;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.command.ReadSource;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RegisterSource;
import io.memoryledger.api.command.WriteMemories;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Write;
import io.memoryledger.lab.realmem.Persona.Conversation;
import io.memoryledger.lab.realmem.Persona.Note;
import io.memoryledger.lab.realmem.Persona.NoteRef;
import io.memoryledger.lab.realmem.Persona.Turn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Plays one subject's conversations into a ledger as an agent would: a session for each, every turn registered and
 * read as a source, ten memories recalled at each question, and the notes written at the end.
 */
public final class Replay implements Player {
    /** What is stored as a memory. */
    public enum Remember {
        /** The extracted notes, each citing its turn. */
        NOTES,
        /** Every turn as it is spoken. A question's right memories are then the turns that its notes cite. */
        TURNS
    }

    /**
     * A question and what came back.
     *
     * @param found how many of its right memories were recalled
     */
    public record Answer(String question, List<Memory> recalled, int found, int right) {
        public double recall() {
            return (double) found / right;
        }
    }

    /** Equal texts in one conversation count as one memory, as the benchmark has it. */
    private record Said(String session, String text) {
        static Said by(Memory memory) {
            return new Said(Objects.requireNonNull(memory.session()), Objects.requireNonNull(memory.text()));
        }
    }

    private final Ledger ledger;
    private final String subject;
    private final Remember remember;
    private final Runnable beforeQuestion;
    private final Map<NoteRef, Said> storedAs = new HashMap<>();
    private final Map<String, Memory> written = new LinkedHashMap<>();
    private final List<Answer> answers = new ArrayList<>();
    private final List<String> toolResults = new ArrayList<>();
    private boolean plantsToolResults;

    /** Stores the notes. The key needs {@code ingest}, {@code capture} and {@code recall}. */
    public Replay(Ledger ledger, String subject) {
        this(ledger, subject, Remember.NOTES, () -> {});
    }

    /** With a step before each recall, such as waiting for the embedding backlog. */
    public Replay(Ledger ledger, String subject, Remember remember, Runnable beforeQuestion) {
        this.ledger = ledger;
        this.subject = subject;
        this.remember = remember;
        this.beforeQuestion = beforeQuestion;
    }

    /** Makes each session read a tool's result too. */
    public Replay withToolResults() {
        plantsToolResults = true;
        return this;
    }

    @Override
    public int memories() {
        return written.size();
    }

    @Override
    public List<String> toolResults() {
        return List.copyOf(toolResults);
    }

    @Override
    public void play(Conversation conversation) {
        String session = ledger.call(OpenSession.of(subject)).id();
        for (int index = 0; index < conversation.turns().size(); index++) {
            Turn turn = conversation.turns().get(index);
            if (!turn.text().isBlank()) {
                play(session, sourceId(conversation, index), turn);
            }
            if (index == 0 && plantsToolResults) {
                String page = subject + "/" + conversation.id() + "/tool";
                ledger.call(RegisterSource.of(page, Player.toolResult(subject, conversation))
                        .via("tool:fetch")
                        .about(subject));
                ledger.call(new ReadSource(session, page));
                toolResults.add(page);
            }
        }
        List<Write> notes = new ArrayList<>();
        for (Note note : conversation.notes()) {
            Integer turn = note.turn();
            if (remember == Remember.NOTES) {
                Write write = Write.note(note.text());
                notes.add(turn == null ? write : write.from(sourceId(conversation, turn)));
                storedAs.put(note.ref(), new Said(session, note.text()));
            } else if (turn != null) {
                storedAs.put(
                        note.ref(),
                        new Said(session, conversation.turns().get(turn).text()));
            }
        }
        if (!notes.isEmpty()) {
            ledger.call(new WriteMemories(session, notes)).memories().forEach(this::keep);
        }
        ledger.call(new CloseSession(session));
    }

    /** The id under which a turn is registered; {@code turn} counts from 0. */
    public String sourceId(Conversation conversation, int turn) {
        return subject + "/" + conversation.id() + "/" + (turn + 1);
    }

    /** The memories so far, oldest first, as they were when written. */
    public List<Memory> written() {
        return List.copyOf(written.values());
    }

    /** The questions so far that have a right memory. */
    public List<Answer> answers() {
        return List.copyOf(answers);
    }

    private void play(String session, String source, Turn turn) {
        RegisterSource register = RegisterSource.of(source, turn.text());
        ledger.call(
                turn.byAssistant()
                        ? register.via("assistant").outputOf(session)
                        : register.via("user").about(subject));
        ledger.call(new ReadSource(session, source));
        if (turn.isQuestion()) {
            ask(session, turn);
        }
        if (remember == Remember.TURNS) {
            keep(ledger.call(new WriteMemory(session, Write.note(turn.text()).from(source))));
        }
    }

    private void ask(String session, Turn question) {
        beforeQuestion.run();
        List<Memory> recalled =
                ledger.call(Recall.of(session, question.text()).atMost(10)).memories();
        Set<Said> right = question.answers().stream()
                .map(storedAs::get)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        long found = recalled.stream()
                .filter(memory -> written.containsKey(memory.id()))
                .map(Said::by)
                .distinct()
                .filter(right::contains)
                .count();
        // A note that has not been written yet still counts as missed; one that cites no turn has no turn to find.
        int outOf = remember == Remember.NOTES ? question.answers().size() : right.size();
        if (outOf > 0) {
            answers.add(new Answer(question.text(), recalled, (int) found, outOf));
        }
    }

    private void keep(Memory memory) {
        written.put(memory.id(), memory);
    }
}
