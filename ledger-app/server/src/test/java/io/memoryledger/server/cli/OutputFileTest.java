package io.memoryledger.server.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    @TempDir
    Path folder;

    @Test
    void aSymbolicLinkIsWrittenThroughAndStaysALink() throws IOException {
        Path target = Files.createDirectory(folder.resolve("storage")).resolve("ledger.backup");
        Path link = Files.createSymbolicLink(folder.resolve("latest"), Files.writeString(target, "old"));

        OutputFile.writeWhole(link, draft -> Files.writeString(draft, "new"));

        assertThat(target).hasContent("new");
        assertThat(link).isSymbolicLink();
    }

    @Test
    void aLinkToStorageThatIsNotThereIsRefusedRatherThanReplaced() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("latest"), folder.resolve("unmounted/ledger.backup"));

        assertThatThrownBy(() -> OutputFile.writeWhole(link, draft -> Files.writeString(draft, "new")))
                .hasMessageContaining("is a link to a file that does not exist");
        assertThat(link).isSymbolicLink();
    }
}
