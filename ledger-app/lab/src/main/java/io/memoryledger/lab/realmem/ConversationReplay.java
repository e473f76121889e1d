package io.memoryledger.lab.realmem;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.command.AddMessages;
import io.memoryledger.api.command.AddMessages.CaptureMode;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Message;
import io.memoryledger.lab.realmem.Persona.Conversation;
import io.memoryledger.lab.realmem.Persona.NoteRef;
import io.memoryledger.lab.realmem.Persona.Turn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Plays one subject's conversations through {@code add} and {@code search} alone, with a search before each question. */
public final class ConversationReplay implements Player {
    /**
     * What came back for a question whose right notes cite a user's turn.
     *
     * @param found whether a result is from such a turn
     * @param characters of all the results' texts
     */
    public record Results(boolean found, int characters) {}

    /** A message that waits for the next search or its conversation's end, and what to do with its source's id. */
    private record Unsent(Message message, Consumer<String> onStored) {}

    private final Ledger ledger;
    private final String subject;
    private final boolean wholeUserTurns;
    private final Runnable beforeQuestion;
    private final Map<NoteRef, String> citedUserTurns = new HashMap<>();
    private final List<String> toolResults = new ArrayList<>();
    private final List<Results> results = new ArrayList<>();
    private int memories;

    /** With {@code wholeUserTurns}, each of the user's turns is one memory, and nothing else is sent. */
    public ConversationReplay(Ledger ledger, String subject, boolean wholeUserTurns, Runnable beforeQuestion) {
        this.ledger = ledger;
        this.subject = subject;
        this.wholeUserTurns = wholeUserTurns;
        this.beforeQuestion = beforeQuestion;
    }

    @Override
    public void play(Conversation conversation) {
        Map<Integer, String> userTurns = new HashMap<>();
        List<Unsent> unsent = new ArrayList<>();
        for (int index = 0; index < conversation.turns().size(); index++) {
            int place = index;
            Turn turn = conversation.turns().get(index);
            if (!turn.text().isBlank()) {
                if (turn.isQuestion()) {
                    add(conversation, unsent);
                    ask(conversation, turn);
                }
                if (!turn.byAssistant()) {
                    unsent.add(new Unsent(Message.user(turn.text()), source -> userTurns.put(place, source)));
                } else if (!wholeUserTurns) {
                    unsent.add(new Unsent(Message.assistant(turn.text()), source -> {}));
                }
            }
            if (index == 0 && !wholeUserTurns) {
                unsent.add(
                        new Unsent(Message.tool("fetch", Player.toolResult(subject, conversation)), toolResults::add));
            }
        }
        add(conversation, unsent);
        conversation.notes().stream()
                .filter(note -> userTurns.containsKey(note.turn()))
                .forEach(note -> citedUserTurns.put(note.ref(), userTurns.get(note.turn())));
    }

    @Override
    public int memories() {
        return memories;
    }

    @Override
    public List<String> toolResults() {
        return List.copyOf(toolResults);
    }

    public List<Results> results() {
        return List.copyOf(results);
    }

    /** Sends the messages in one call, and empties the list. */
    private void add(Conversation conversation, List<Unsent> unsent) {
        if (unsent.isEmpty()) {
            return;
        }
        AddMessages.Added added = ledger.call(AddMessages.of(
                        subject,
                        conversation.id(),
                        unsent.stream().map(Unsent::message).toList())
                .capturing(wholeUserTurns ? CaptureMode.WHOLE : CaptureMode.EXTRACT));
        memories += added.memories().size();
        for (int i = 0; i < unsent.size(); i++) {
            added.messages().get(i).sources().forEach(unsent.get(i).onStored());
        }
        unsent.clear();
    }

    private void ask(Conversation conversation, Turn question) {
        beforeQuestion.run();
        List<Memory> found = ledger.call(Search.of(subject, conversation.id(), question.text()))
                .memories();
        Set<String> cited = question.answers().stream()
                .map(citedUserTurns::get)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        if (!cited.isEmpty()) {
            results.add(new Results(
                    found.stream().flatMap(memory -> memory.sources().stream()).anyMatch(cited::contains),
                    found.stream()
                            .mapToInt(memory -> requireNonNull(memory.text()).length())
                            .sum()));
        }
    }
}
