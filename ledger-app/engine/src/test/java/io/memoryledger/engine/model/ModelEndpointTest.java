package io.memoryledger.engine.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelEndpointTest {
    @ParameterizedTest
    @CsvSource({
        "http://models.invalid, http://models.invalid/v1/models",
        "http://models.invalid/, http://models.invalid/v1/models",
        "http://models.invalid:8/api/v3/, http://models.invalid:8/api/v3/models",
        "https://models.invalid/v1/chat/completions?api-version=1, https://models.invalid/v1/models?api-version=1",
        "https://models.invalid/chat/completions, https://models.invalid/models"
    })
    void takesTheBaseOrTheChatRoute(URI given, URI models) {
        assertThat(new ModelEndpoint(given, null).url("models")).isEqualTo(models);
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost:11434", "file:///v1", "http://user:secret@models.invalid/v1"})
    void refusesAnyOtherUrl(URI given) {
        assertThatThrownBy(() -> new ModelEndpoint(given, null))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageNotContaining("secret");
    }
}
