package io.memoryledger.server.storage;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddingOptionsTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "locale", "localhost:11434", "ftp://models.invalid", "http://"})
    void aValueThatNamesNoEmbedderIsRefused(String value) {
        assertThatThrownBy(() -> EmbeddingOptions.parse(value, null)).hasMessageContaining("local, off, or an http");
    }
}
