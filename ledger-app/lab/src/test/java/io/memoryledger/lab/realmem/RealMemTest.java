package io.memoryledger.lab.realmem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.lab.realmem.Persona.Conversation;
import io.memoryledger.lab.realmem.Persona.Note;
import io.memoryledger.lab.realmem.Persona.NoteRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RealMemTest {
    private static final String HISTORY = """
            {"dialogues": [{"session_uuid": "c1",
              "dialogue_turns": [
                {"speaker": "User", "is_query": true, "content": "Where to?"},
                {"speaker": "Assistant", "content": "Porto", "memory_used": [{"session_uuid": "c0", "content": "Likes Porto"}]},
                {"speaker": "User", "content": ""}],
              "extracted_memory": [
                {"session_uuid": "c1", "source_turn": 0, "content": "a"},
                {"session_uuid": "c1", "source_turn": 2, "content": {"city": "Porto"}},
                {"session_uuid": "c1", "source_turn": 3, "content": "c"},
                {"session_uuid": "c1", "source_turn": 4, "content": "d"},
                {"session_uuid": "c1", "source_turn": -1, "content": "e"}]}]}
            """;

    @TempDir
    Path folder;

    @Test
    void readsQuestionsAndTheTurnsThatNotesCite() throws IOException {
        Files.writeString(folder.resolve("Ana_dialogues_256k.JSON"), "\uFEFF" + HISTORY.replace("\n", "\r\n"));

        Persona ana = RealMem.readAll(folder).get(0);

        Conversation conversation = ana.conversations().get(0);
        assertThat(ana.name()).isEqualTo("Ana");
        assertThat(conversation.turns().get(0).answers()).containsExactly(new NoteRef("c0", "Likes Porto"));
        assertThat(conversation.notes()).extracting(Note::turn).containsExactly(0, 1, null, null, null);
        assertThat(conversation.notes().get(1).text()).isEqualTo("{\"city\":\"Porto\"}");
    }

    @Test
    void namesTheFolderOrFileThatItCannotUse() throws IOException {
        assertThatThrownBy(() -> RealMem.readAll(folder)).hasMessageContaining("holds no RealMem");
        Files.writeString(folder.resolve("other.json"), "{}");
        assertThatThrownBy(() -> RealMem.readAll(folder)).hasMessageContainingAll("other.json", "dialogues");
    }
}
