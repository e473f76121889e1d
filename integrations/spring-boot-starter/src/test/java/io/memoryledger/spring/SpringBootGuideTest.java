package io.memoryledger.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SpringBootGuideTest {
    @Test
    void theGuideShowsTheExamplesCode() throws IOException {
        Path example = Path.of("../../examples/spring-boot-service/src");
        String code = Files.readString(example.resolve("main/java/example/support/RefundSaga.java"))
                + Files.readString(example.resolve("test/java/example/support/SupportDeskTest.java"));
        Stream<String> blocks = Pattern.compile("(?ms)^```java\n(.*?)^```")
                .matcher(Files.readString(Path.of("../../docs/spring-boot.md")))
                .results()
                .map(block -> block.group(1).replaceAll("\\s", ""));

        assertThat(blocks).isNotEmpty().allSatisfy(block -> assertThat(code.replaceAll("\\s", ""))
                .contains(block));
    }
}
