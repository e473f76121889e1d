package io.memoryledger.server.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Limit;
import io.memoryledger.web.http.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A file in one of the formats that can be imported, with good notes and one fault somewhere among them. */
final class DamagedImport {
    private record Format(String name, String start, String entry, String between, String end) {}

    private static final List<Format> FORMATS = List.of(
            new Format("mem0.json", "{'results':[", "{'id':'a','memory':%s,'user_id':'ana'}", ",\n", "]}"),
            new Format(
                    "graph.jsonl",
                    "",
                    "{'type':'entity','name':'Ana','entityType':'person','observations':[%s]}",
                    "\n",
                    ""),
            new Format("export.jsonl", "", "{'kind':'note','text':%s,'status':'active'}", "\r\n", ""),
            new Format("notes.md", "# Notes\n\n", "- %s", "\n", "\n"));

    private DamagedImport() {}

    static Path write(Path folder, JsonCorrupter corrupter) throws IOException {
        Format format = corrupter.any(FORMATS);
        boolean json = !format.name().endsWith(".md");
        List<String> texts = IntStream.rangeClosed(0, corrupter.random().nextInt(20))
                .mapToObj(i -> "\"Café note " + i + "\"")
                .collect(Collectors.toCollection(ArrayList::new));
        int fault = corrupter.random().nextInt(json ? 4 : 2);
        if (fault == 1 || fault == 2) {
            String bad = fault == 1
                    ? '"' + "x".repeat(Limit.MEMORY_BYTES.byDefault() + 1) + '"'
                    : corrupter.any(
                            List.of("\"a\\u0000\"", "\"\\ud83d\"", "\"a", "{\"a\"}", "[[7]]", ",", "[".repeat(2_000)));
            texts.add(corrupter.random().nextInt(texts.size() + 1), bad);
        }
        String file = texts.stream()
                .map(text -> Http.json(format.entry(), text))
                .collect(Collectors.joining(format.between(), Http.json(format.start()), format.end()));
        return Files.write(
                folder.resolve(format.name()),
                switch (fault) {
                    case 0 -> corrupter.withBadByte(file);
                    case 3 -> cutInsideAnEntry(corrupter, file);
                    default -> file.getBytes(UTF_8);
                });
    }

    /** JSON Lines that are cut between two lines are only a shorter file. */
    private static byte[] cutInsideAnEntry(JsonCorrupter corrupter, String file) {
        return Stream.generate(() -> corrupter.cut(file))
                .filter(bytes -> !new String(bytes, UTF_8).strip().endsWith("}"))
                .findFirst()
                .orElseThrow();
    }
}
