package io.memoryledger.server.claudecode;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import io.memoryledger.api.Json;
import io.memoryledger.server.cli.InputFile;
import io.memoryledger.server.cli.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** One file of the user's project: read first, changed in memory, and written only once every change is known. */
final class ProjectFile {
    private final Path path;
    private final boolean secret;
    private final String before;
    private String after;

    /** @param secret whether it will hold a key, and so must be for its owner's eyes alone */
    ProjectFile(Path path, boolean secret) throws IOException {
        // A cloned project could point it at a file that gets committed.
        if (Files.isSymbolicLink(path)) {
            throw new IOException(path + " is a symbolic link, and nothing is written through one");
        }
        this.path = path;
        this.secret = secret;
        before = Files.exists(path) ? new InputFile(path.toString()).text() : "";
        after = before;
    }

    Path path() {
        return path;
    }

    String text() {
        return after;
    }

    ObjectNode json() throws IOException {
        return before.isBlank() ? Json.STRICT.createObjectNode() : new InputFile(path.toString()).json();
    }

    void set(String text) {
        after = before.contains("\r\n") ? text.replace("\n", "\r\n") : text;
    }

    /** What is equal stays as its owner laid it out. */
    void set(ObjectNode json) throws IOException {
        if (json.equals(json())) {
            after = before;
        } else {
            after = json.isEmpty() ? "" : JsonLayout.rewrite(before, json);
        }
    }

    boolean changed() {
        return !after.equals(before);
    }

    List<String> diff() {
        List<String> old = before.lines().toList();
        String name = path.toString();
        return UnifiedDiffUtils.generateUnifiedDiff(
                name, name, old, DiffUtils.diff(old, after.lines().toList()), 0);
    }

    /** A file with nothing left in it is deleted. */
    void write() throws IOException {
        if (after.isEmpty()) {
            Files.deleteIfExists(path);
            return;
        }
        Files.createDirectories(path.getParent());
        if (secret) {
            OutputFile.writeWhole(path, draft -> Files.writeString(draft, after));
        } else {
            Files.writeString(path, after);
        }
    }
}
