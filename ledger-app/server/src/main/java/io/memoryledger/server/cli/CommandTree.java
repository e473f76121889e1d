package io.memoryledger.server.cli;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.routes.Endpoint;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;

/** Builds the part of the command line that the arguments name, and runs it. */
public final class CommandTree {
    private static final Set<String> CLIENT_OPTIONS_WITH_VALUE = Set.of("--url", "--key", "--key-file");

    /** What scripts fill with users' own words, which may be anything. */
    private static final Set<String> FREE_TEXT = Set.of("--text", "--query");

    private CommandTree() {}

    /** Runs one of the given commands or, where none has those words, one of the API's calls. */
    public static int run(List<Subcommand> tools, PrintWriter out, PrintWriter err, String... typed) {
        if (isGarbled(typed)) {
            err.println("ledger: an argument has characters that this locale cannot pass to Java; set LC_ALL=C.UTF-8");
            return ExitCode.USAGE;
        }
        List<String> args = wordsFirst(typed);
        List<Subcommand> calls = Endpoint.ALL.stream()
                .filter(call -> tools.stream()
                        .noneMatch(tool -> tool.words().equals(call.route().cli())))
                .map(call -> new Subcommand(call.route().cli(), call.route().summary(), () -> CallCommand.of(call)))
                .toList();
        List<Subcommand> all = Stream.concat(tools.stream(), calls.stream()).toList();
        List<Subcommand> named = all.stream()
                .filter(command -> !args.isEmpty() && command.noun().equals(args.get(0)))
                .sorted(Comparator.comparingInt(command -> command.path().size()))
                .toList();

        CommandLine root = group("ledger");
        if (named.isEmpty()) {
            TopLevelHelp.describe(root, tools, calls);
        }
        named.forEach(command -> add(root, command));
        int status = root.setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setAllowOptionsAsOptionParameters(true)
                .setAllowSubcommandsAsOptionParameters(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(110)
                .setUsageHelpLongOptionsMaxWidth(34)
                .setExecutionStrategy(CommandTree::execute)
                .setParameterExceptionHandler(FailureMessages::wrongUsage)
                .setExecutionExceptionHandler(FailureMessages::failed)
                .execute(args.toArray(String[]::new));
        err.flush();
        if (out.checkError() && status == ExitCode.OK) {
            err.println("ledger: the output could not be written in full");
            return ExitCode.SOFTWARE;
        }
        return status;
    }

    /** With an empty shell variable, {@code erase --reason $WHY --dry-run} must not erase, giving that flag as why. */
    private static int execute(ParseResult parsed) {
        List<CommandLine> commands = parsed.asCommandLineList();
        CommandLine command = commands.get(commands.size() - 1);
        Map<String, OptionSpec> options = command.getCommandSpec().optionsMap();
        for (Iterator<String> args = parsed.originalArgs().iterator(); args.hasNext(); ) {
            String name = args.next();
            OptionSpec option = options.get(name);
            if (name.equals("--")) {
                break;
            } else if (option != null && option.arity().min() > 0 && args.hasNext()) {
                String value = args.next().split("=", 2)[0];
                if (options.containsKey(value) && !FREE_TEXT.contains(name)) {
                    throw new ParameterException(
                            command,
                            "%s has no value before %s. To mean that as its value, write %1$s=%2$s"
                                    .formatted(name, value));
                }
            }
        }
        return new RunLast().execute(parsed);
    }

    /** The JVM decodes arguments by the locale, and puts U+FFFD for what does not fit it. */
    private static boolean isGarbled(String[] typed) {
        return !"UTF-8".equals(System.getProperty("sun.jnu.encoding"))
                && Arrays.stream(typed).anyMatch(arg -> arg.contains("\uFFFD"));
    }

    /** Lets {@code help WORDS} ask for help, and a client's options stand before the command as well as after it. */
    private static List<String> wordsFirst(String[] typed) {
        List<String> args = new ArrayList<>(List.of(typed));
        List<String> moved = new ArrayList<>();
        while (!args.isEmpty()) {
            String first = args.get(0);
            if (first.equals("help")) {
                args.remove(0);
                moved.add("--help");
            } else if (CLIENT_OPTIONS_WITH_VALUE.contains(first) && args.size() > 1) {
                moved.add(args.remove(0) + "=" + args.remove(0));
            } else if (first.equals("--json") || CLIENT_OPTIONS_WITH_VALUE.contains(first.split("=", 2)[0])) {
                moved.add(args.remove(0));
            } else {
                break;
            }
        }
        int words = (int) args.stream().takeWhile(arg -> !arg.startsWith("-")).count();
        args.addAll(words, moved);
        return args;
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
                            .order(110)
                            .description("Show this help.")
                            .build());
        }
        return line;
    }
}
