package io.memoryledger.lab.realmem;

import io.memoryledger.api.Json;
import io.memoryledger.lab.realmem.Persona.Conversation;
import io.memoryledger.lab.realmem.Persona.Note;
import io.memoryledger.lab.realmem.Persona.NoteRef;
import io.memoryledger.lab.realmem.Persona.Turn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads the files of RealMem (AvatarMemory/RealMemBench, Apache-2.0), one for each persona. */
public final class RealMem {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private RealMem() {}

    /** The persona files in a folder, or in its {@code realmem} subfolder if it has one, by name. */
    public static List<Path> files(Path folder) {
        Path nested = folder.resolve("realmem");
        if (!Files.isDirectory(folder)) {
            throw new IllegalArgumentException(folder + " is not a folder");
        }
        try (Stream<Path> entries = Files.list(Files.isDirectory(nested) ? nested : folder)) {
            List<Path> files = entries.filter(RealMem::isPersonaFile).sorted().toList();
            if (files.isEmpty()) {
                throw new IllegalArgumentException(folder + " holds no RealMem .json file");
            }
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<Persona> readAll(Path folder) {
        return files(folder).stream().map(RealMem::read).toList();
    }

    public static Persona read(Path file) {
        try {
            JsonNode root = JSON.readTree(file);
            String name = file.getFileName().toString().replaceFirst("(?i)(_dialogues.*)?\\.json$", "");
            return new Persona(
                    name,
                    root.required("dialogues")
                            .valueStream()
                            .map(RealMem::conversation)
                            .toList());
        } catch (JacksonException e) {
            throw new IllegalArgumentException(file + " is not a RealMem history: " + Json.causeOf(e), e);
        }
    }

    private static boolean isPersonaFile(Path file) {
        String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
        return name.endsWith(".json") && !name.startsWith(".");
    }

    private static Conversation conversation(JsonNode json) {
        JsonNode given = json.required("dialogue_turns");
        List<Turn> turns = new ArrayList<>();
        for (int i = 0; i < given.size(); i++) {
            JsonNode turn = given.get(i);
            List<NoteRef> answers = turn.path("is_query").asBoolean(false)
                    ? given.path(i + 1)
                            .path("memory_used")
                            .valueStream()
                            .map(RealMem::ref)
                            .distinct()
                            .toList()
                    : List.of();
            boolean byAssistant = turn.required("speaker").asString().equalsIgnoreCase("assistant");
            turns.add(new Turn(byAssistant, content(turn), answers));
        }
        List<Note> notes = json.path("extracted_memory")
                .valueStream()
                .map(note -> note(note, turns))
                .filter(note -> !note.text().isBlank())
                .toList();
        return new Conversation(json.required("session_uuid").asString(), List.copyOf(turns), notes);
    }

    private static Note note(JsonNode json, List<Turn> turns) {
        // Turns count from 1, but the files also use 0 for the first.
        int number = json.path("source_turn").asInt(-1);
        int index = number == 0 ? 0 : number - 1;
        boolean cited =
                index >= 0 && index < turns.size() && !turns.get(index).text().isBlank();
        return new Note(ref(json), cited ? Integer.valueOf(index) : null);
    }

    private static NoteRef ref(JsonNode json) {
        return new NoteRef(json.required("session_uuid").asString(), content(json));
    }

    private static String content(JsonNode json) {
        JsonNode content = json.required("content");
        return content.isContainer() ? content.toString() : content.asString("");
    }
}
