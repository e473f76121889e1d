package io.memoryledger.server.imports;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Writes and reads files under a name that gives no hint of their format. */
abstract class ImportFileCase {
    @TempDir
    Path folder;

    ImportFile file(String content) throws IOException {
        return new ImportFile(Files.writeString(folder.resolve("memories"), content));
    }

    List<ImportedNote> notes(String content) throws IOException {
        List<ImportedNote> notes = new ArrayList<>();
        file(content).read(notes::add);
        return notes;
    }

    List<String> texts(String content) throws IOException {
        return notes(content).stream().map(ImportedNote::text).toList();
    }

    void assertRefused(String content, int line, String cause) {
        assertThatThrownBy(() -> file(content).validate())
                .isInstanceOf(ImportException.class)
                .hasMessageContainingAll("line " + line + ":", cause);
    }

    /** Lets a test write JSON with single quotes. */
    static String json(String text) {
        return text.replace('\'', '"');
    }
}
