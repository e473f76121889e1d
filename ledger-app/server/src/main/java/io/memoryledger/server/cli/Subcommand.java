package io.memoryledger.server.cli;

import java.util.List;
import java.util.function.Supplier;

/**
 * A command that is made only when its first word is typed, so that no command pays for another's classes.
 *
 * @param words what is typed, such as {@code audit verify}
 * @param command makes an object with picocli's annotations, or a {@code CommandSpec}; it gets {@code --help} for free,
 *     prints to {@code spec.commandLine().getOut()}, and fails by throwing an exception whose message names the cause
 */
public record Subcommand(String words, String summary, Supplier<Object> command) {
    List<String> path() {
        return List.of(words.split(" ", -1));
    }

    String noun() {
        return path().get(0);
    }
}
