package io.memoryledger.web.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class HttpGuideTest {
    @Test
    void theGuideListsEveryRefusalCodeAndEveryLimitWithItsDefault() throws IOException {
        String guide = Files.readString(Path.of("../../docs/http.md"));

        for (RefusalCode code : RefusalCode.values()) {
            assertThat(guide).containsPattern("\\| " + code.httpStatus() + " \\|.*`" + code.wire() + "`");
        }
        for (Limit limit : Limit.values()) {
            assertThat(guide).contains(String.format(Locale.ROOT, "| `%s` | %,d |", limit.wire(), limit.byDefault()));
        }
    }
}
