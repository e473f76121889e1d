package io.memoryledger.server.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class UncaughtErrorHandlerTest {
    @Test
    void onlyRunningOutOfMemoryEndsTheProcessAndNoMessageIsLogged() throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Dying.class.getName())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .containsSubsequence("thread failing died", "thread greedy died: java.lang.OutOfMemoryError")
                .doesNotContain("a user's text", "lived on");
        assertThat(process.waitFor()).isEqualTo(1);
    }

    static final class Dying {
        private Dying() {}

        public static void main(String[] args) throws InterruptedException {
            Thread.setDefaultUncaughtExceptionHandler(new UncaughtErrorHandler());
            run("failing", () -> {
                throw new IllegalStateException("a user's text");
            });
            run("greedy", () -> Arrays.fill(new long[100_000_000], 1));
            System.out.println("lived on");
        }

        private static void run(String name, Runnable work) throws InterruptedException {
            Thread thread = new Thread(work, name);
            thread.start();
            thread.join();
        }
    }
}
