package io.memoryledger.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2030-01-31T09:00:00Z",
                "2030-01-31t09:00z",
                "2030-01-31T09:00:00.000+00:00",
                "2030-01-31T09:00:00-0000",
                "2030-01-31T14:30:00+05:30",
                "2030-01-31T14:30:00+0530",
                "2030-01-31T01:00:00-08",
                "2030-01-31T08:30:00-0030"
            })
    void everySpellingOfAnOffsetIsRead(String text) {
        assertThat(Json.STRICT.readValue('"' + text + '"', Instant.class)).isEqualTo("2030-01-31T09:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2030-01-31T09:00:00",
                "2030-01-31",
                "2030-02-30T09:00:00Z",
                "2030-01-31T09:00:00+053",
                "2030-01-31T09:00:00+05:",
                "2030-01-31T09:00:00+19:00",
                "2030-01-31T09:00:00+05:30Z"
            })
    void aTimeThatWouldHaveToBeGuessedIsRefused(String text) {
        assertThatThrownBy(() -> Times.parse(text)).isInstanceOf(DateTimeParseException.class);
    }
}
