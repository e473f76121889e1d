package io.memoryledger.lab.realmem;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One user's months with an assistant, as conversations in order. */
public record Persona(String name, List<Conversation> conversations) {
    /** The first conversations only, for a shorter run. */
    public Persona first(int count) {
        return new Persona(name, conversations.subList(0, Math.min(count, conversations.size())));
    }

    /** The first conversations, as far as the one that has this many notes in all. Its other notes are left out. */
    public Persona upToNote(int count) {
        List<Conversation> kept = new ArrayList<>();
        for (int left = count; left > 0 && kept.size() < conversations.size(); ) {
            Conversation next = conversations.get(kept.size());
            kept.add(new Conversation(
                    next.id(), next.turns(), next.notes().stream().limit(left).toList()));
            left -= next.notes().size();
        }
        return new Persona(name, kept);
    }

    /** One conversation, with the notes that the benchmark's authors extracted from it. */
    public record Conversation(String id, List<Turn> turns, List<Note> notes) {}

    /**
     * One message. A few are empty.
     *
     * @param answers if it is a question, the notes that answer it; otherwise none
     */
    public record Turn(boolean byAssistant, String text, List<NoteRef> answers) {
        public boolean isQuestion() {
            return !answers.isEmpty();
        }
    }

    /**
     * An extracted memory.
     *
     * @param turn the index in its conversation of the turn that it came from, if that is known and not empty
     */
    public record Note(NoteRef ref, @Nullable Integer turn) {
        public String text() {
            return ref.text();
        }
    }

    /** How the benchmark names a note. */
    public record NoteRef(String conversation, String text) {}
}
