package io.memoryledger.engine.witness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.engine.store.StorageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderStoreTest {
    @Test
    void aWitnessThatHasGoneIsNotMadeAgain(@TempDir Path folder) throws IOException {
        Path root = folder.resolve("witness");
        try (FolderStore store = new FolderStore(root, 0)) {
            assertThat(store.lock()).isTrue();
            assertThat(store.create("tenants/a/head-1", new byte[1])).isTrue();
            Files.move(root, folder.resolve("away"));

            assertThatThrownBy(() -> store.create("tenants/a/head-2", new byte[1]))
                    .isInstanceOf(StorageException.class);
            assertThatThrownBy(() -> store.append("tenants/b/events/0", 0, new byte[1]))
                    .isInstanceOf(StorageException.class);
            assertThat(root).doesNotExist();
        }
    }
}
