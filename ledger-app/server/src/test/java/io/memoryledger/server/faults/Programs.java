package io.memoryledger.server.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Runs the machine's own programs. */
final class Programs {
    private Programs() {}

    static void run(List<String> command) {
        assertThat(failureOf(command)).as("%s", command).isEmpty();
    }

    /** What it printed, if it failed or could not be started. */
    static Optional<String> failureOf(List<String> command) {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return process.onExit().join().exitValue() == 0 ? Optional.empty() : Optional.of(output);
        } catch (IOException e) {
            return Optional.of(e.toString());
        }
    }
}
