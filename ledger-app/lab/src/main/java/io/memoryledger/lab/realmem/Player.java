package io.memoryledger.lab.realmem;

import java.util.List;

/** Plays one subject's conversations into a ledger. */
public interface Player {
    /** Plays the next conversation. */
    void play(Persona.Conversation conversation);

    /** How many memories it has made. */
    int memories();

    /** The sources of the tool results that it planted, one after the first turn of each conversation. */
    List<String> toolResults();

    /** RealMem has no tools, so a harmless result stands in. No two are copies of each other. */
    static String toolResult(String subject, Persona.Conversation conversation) {
        return "The page at https://pages.invalid/" + subject + "/" + conversation.id() + " has no news.";
    }
}
