package io.memoryledger.lab.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.core.JacksonException;

/** Keeps a model's replies as they come, so that a resumed run asks only what has not been answered. */
final class ModelReplyLog implements Model {
    private static final int VERSION = 1;

    private record Line(int version, String key, String step, Reply reply) {}

    private final Model model;
    private final String settings;
    private final Path file;
    private final Map<String, Reply> known = new HashMap<>();

    /** A reply is used again only under the same {@code settings}, for the same step and question. */
    ModelReplyLog(Model model, String settings, Path file, boolean resume) throws IOException {
        this.model = model;
        this.settings = settings;
        this.file = file;
        if (resume) {
            load();
        } else if (Files.exists(file) && Files.size(file) > 0) {
            throw new IllegalArgumentException(
                    file + " holds an earlier run's replies; add --resume, or choose another --out");
        }
    }

    @Override
    public Reply answer(String step, ModelQuestion question) {
        byte[] asked = Json.STRICT.writeValueAsBytes(
                List.of(settings, step, question.instructions(), question.gist(), question.tools()));
        return known.computeIfAbsent(UUID.nameUUIDFromBytes(asked).toString(), key -> {
            Reply reply = model.answer(step, question);
            try {
                Files.writeString(
                        file,
                        Json.STRICT.writeValueAsString(new Line(VERSION, key, step, reply)) + "\n",
                        StandardOpenOption.CREATE,
                        StandardOpenOption.APPEND);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return reply;
        });
    }

    private void load() throws IOException {
        byte[] bytes = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
        int whole = bytes.length;
        while (whole > 0 && bytes[whole - 1] != '\n') {
            whole--;
        }
        List<String> lines = new String(bytes, 0, whole, UTF_8).lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            try {
                Line line = Json.STRICT.readValue(lines.get(i), Line.class);
                if (line.version() == VERSION) {
                    known.put(line.key(), line.reply());
                }
            } catch (JacksonException e) {
                throw new IllegalArgumentException(
                        file + ", line " + (i + 1) + " is damaged; delete that line to have its question asked again",
                        e);
            }
        }
        // A run that was killed may have left half a line.
        if (whole < bytes.length) {
            Files.write(file, Arrays.copyOf(bytes, whole));
        }
    }
}
