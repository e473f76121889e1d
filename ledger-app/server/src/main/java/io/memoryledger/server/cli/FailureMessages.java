package io.memoryledger.server.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.LedgerException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Tells the user why a command was not done. A message may quote users' text, so it is neutralised. */
final class FailureMessages {
    private FailureMessages() {}

    static int wrongUsage(ParameterException mistake, String[] args) {
        CommandLine line = mistake.getCommandLine();
        PrintWriter err = line.getErr();
        err.println("ledger: " + Terminal.lines(describe(mistake).replaceAll("(--key(=|', '))[^']+", "$1...")));
        boolean suggested = UnmatchedArgumentException.printSuggestions(mistake, err);
        if (!suggested && !line.getSubcommands().isEmpty()) {
            line.usage(err);
        } else {
            err.println("See '" + line.getCommandSpec().qualifiedName() + " --help'.");
        }
        return ExitCode.USAGE;
    }

    static int failed(Exception failure, CommandLine line, ParseResult parsed) {
        line.getErr().println("ledger: " + Terminal.lines(describe(failure)));
        if (failure.getMessage() == null || failure instanceof NullPointerException) {
            failure.printStackTrace(line.getErr());
        }
        return ExitCode.SOFTWARE;
    }

    private static String describe(Throwable failure) {
        String message = requireNonNullElse(failure.getMessage(), failure.toString());
        if (failure instanceof LedgerException refusal) {
            return refusal.code().wire() + ": " + Terminal.line(refusal.detail());
        } else if (failure instanceof NoSuchFileException) {
            return message + " does not exist";
        } else if (failure instanceof FileAlreadyExistsException) {
            return message + " already exists as a file";
        } else if (failure instanceof AccessDeniedException) {
            return "no permission for " + message;
        } else if (failure instanceof UncheckedIOException wrapper) {
            IOException cause = requireNonNull(wrapper.getCause());
            return (message.equals(cause.toString()) ? "" : message + ": ") + describe(cause);
        }
        return message;
    }
}
