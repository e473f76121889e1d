package io.memoryledger.server.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** A file that a command writes. One that fails half way must not pass for a whole one, or replace an older one. */
public final class OutputFile {
    private OutputFile() {}

    /**
     * Fills a draft, which its owner alone can read.
     *
     * @param <T> what it has to report
     */
    public interface Filling<T> {
        T fill(Path draft) throws IOException;
    }

    public static <T> T writeWhole(Path named, Filling<T> filling) throws IOException {
        Path file = target(named);
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            throw new NoSuchFileException("the folder " + folder);
        }
        Path draft = Files.createTempFile(folder, ".ledger", ".partial");
        try {
            T result = filling.fill(draft);
            try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            return result;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Moving the draft onto a symbolic link would replace the link, and leave the file behind it as it was. */
    private static Path target(Path named) throws IOException {
        if (named.toString().equals("-")) {
            throw new IOException(
                    "--out takes a file, and not - for standard output. For a file of that name, write ./-");
        } else if (Files.isRegularFile(named)) {
            return named.toRealPath();
        } else if (Files.exists(named)) {
            throw new IOException(named + " is not a regular file");
        } else if (Files.isSymbolicLink(named)) {
            throw new IOException(named + " is a link to a file that does not exist");
        }
        return named;
    }
}
