package io.memoryledger.embeddings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ai.onnxruntime.OrtEnvironment;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddingAtExitTest {
    @Test
    void theBundledModelStillWorksWhileTheProcessShutsDown(@TempDir Path folder) throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Stopping.class.getName())
                .directory(folder.toFile())
                .redirectError(Redirect.DISCARD)
                .start();

        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(process.waitFor()).as(printed).isZero();
        assertThat(printed).contains("embedded 50");
    }

    /** Loads a session and embeds in a shutdown hook, as a server does that is finishing its work. */
    static final class Stopping {
        public static void main(String[] args) {
            OrtEnvironment runtime = NativeRuntime.open();
            Runtime.getRuntime()
                    .addShutdownHook(new Thread(() -> System.out.println(runtime + " embedded "
                            + new BundledEmbedder()
                                    .embed(Collections.nCopies(50, "one more note"))
                                    .size())));
            System.exit(0);
        }
    }
}
