package io.memoryledger.server.cli;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Builds the part of the command line that the arguments name, and runs it. */
public final class CommandTree {
    private CommandTree() {}

    public static int run(List<Subcommand> commands, PrintWriter out, PrintWriter err, String... args) {
        CommandLine root = group("ledger");
        root.getCommandSpec()
                .usageMessage()
                .description("Memory for AI agents that survives poisoning, and proves it.");
        commands.stream()
                .filter(command -> args.length > 0 && command.noun().equals(args[0]))
                .sorted(Comparator.comparingInt(command -> command.path().size()))
                .forEach(command -> add(root, command));
        int status = root.setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setAllowOptionsAsOptionParameters(true)
                .setAllowSubcommandsAsOptionParameters(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, line, parsed) -> {
                    err.println("ledger: " + failure.getMessage());
                    return 1;
                })
                .execute(args);
        out.flush();
        err.flush();
        return status;
    }

    private static void add(CommandLine root, Subcommand command) {
        List<String> path = command.path();
        CommandLine parent = root;
        for (String word : path.subList(0, path.size() - 1)) {
            if (!parent.getSubcommands().containsKey(word)) {
                parent.addSubcommand(word, group(word));
            }
            parent = requireNonNull(parent.getSubcommands().get(word));
        }
        CommandLine line = withHelp(new CommandLine(command.command().get()));
        UsageMessageSpec usage = line.getCommandSpec().usageMessage();
        if (usage.description().length == 0) {
            usage.description(command.summary());
        }
        String name = path.get(path.size() - 1);
        parent.addSubcommand(name, line.setCommandName(name));
    }

    private static CommandLine group(String name) {
        return withHelp(new CommandLine(CommandSpec.create().name(name)));
    }

    private static CommandLine withHelp(CommandLine line) {
        if (line.getCommandSpec().findOption("--help") == null) {
            line.getCommandSpec()
                    .addOption(OptionSpec.builder("-h", "--help")
                            .usageHelp(true)
                            .description("Show this help.")
                            .build());
        }
        return line;
    }
}
