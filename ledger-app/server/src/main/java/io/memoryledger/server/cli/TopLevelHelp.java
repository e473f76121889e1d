package io.memoryledger.server.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** The top-level help, which lists every command without making any. */
final class TopLevelHelp {
    private TopLevelHelp() {}

    static void describe(CommandLine root, List<Subcommand> tools, List<Subcommand> calls) {
        CommandSpec spec = root.getCommandSpec();
        spec.version("Memory Ledger "
                        + requireNonNullElse(
                                TopLevelHelp.class.getPackage().getImplementationVersion(), "(development build)"))
                .addOption(OptionSpec.builder("-V", "--version")
                        .versionHelp(true)
                        .description("Show the version.")
                        .build());
        spec.usageMessage()
                .description("Memory for AI agents that survives poisoning, and proves it.")
                .footer(
                        "%n'ledger COMMAND --help' shows a command's options. Exit status: 0 done, 1 refused or failed, 2 wrong usage.");
        // These empty commands let picocli suggest the nearest word for a mistyped one.
        Stream.concat(tools.stream(), calls.stream())
                .map(Subcommand::noun)
                .distinct()
                .forEach(noun -> root.addSubcommand(noun, CommandSpec.create()));
        root.getHelpSectionMap().remove(UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING);
        root.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, help -> list(tools, calls));
    }

    private static String list(List<Subcommand> tools, List<Subcommand> calls) {
        Map<String, List<Subcommand>> byNoun =
                calls.stream().collect(Collectors.groupingBy(Subcommand::noun, TreeMap::new, Collectors.toList()));
        StringBuilder text = new StringBuilder("\nRun and maintain a ledger:\n").append(lines(tools));
        text.append("\nCall a running server (--url and --key, or LEDGER_URL and LEDGER_KEY):\n");
        text.append(lines(byNoun.values().stream()
                .filter(group -> group.size() == 1)
                .flatMap(List::stream)
                .toList()));
        byNoun.values().stream().filter(group -> group.size() > 1).forEach(group -> text.append('\n')
                .append(lines(group)));
        return text.toString();
    }

    private static String lines(List<Subcommand> commands) {
        return commands.stream()
                .map(command -> "  %-22s %s\n".formatted(command.words(), command.summary()))
                .collect(Collectors.joining());
    }
}
