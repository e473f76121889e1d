package io.memoryledger.engine.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Files and folders that only their owner can read. */
public final class PrivateFiles {
    private PrivateFiles() {}

    /** Leaves one that exists as it is. */
    public static void createFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder, permissions(folder, "rwx------"));
        }
    }

    /** Fails if its parent is missing. */
    public static void createLastFolder(Path folder) throws IOException {
        try {
            Files.createDirectory(folder, permissions(folder, "rwx------"));
        } catch (FileAlreadyExistsException e) {
            if (!Files.isDirectory(folder)) {
                throw e;
            }
        }
    }

    static boolean isWritable(Path folder) throws IOException {
        return Files.isWritable(folder)
                && (!isPosix(folder)
                        || PosixFilePermissions.toString(Files.getPosixFilePermissions(folder))
                                .contains("w"));
    }

    /** Opens a file, as for a lock, and creates it if need be. */
    public static FileChannel openLock(Path file) throws IOException {
        return FileChannel.open(
                file,
                Set.of(StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE),
                permissions(file, "rw-------"));
    }

    /** Durable on return. After a crash, the file is whole or as it was before. */
    public static void write(Path file, byte[] bytes) throws IOException {
        publish(file, bytes, true);
    }

    /**
     * Like {@link #write}, for a file that only one of several writers may make.
     *
     * @throws FileAlreadyExistsException for the others
     */
    public static void create(Path file, byte[] bytes) throws IOException {
        publish(file, bytes, false);
    }

    /** Makes the names in a folder durable. */
    public static void syncFolder(Path folder) throws IOException {
        if (isPosix(folder)) {
            try (FileChannel entries = FileChannel.open(folder)) {
                entries.force(true);
            }
        }
    }

    private static void publish(Path file, byte[] bytes, boolean replacing) throws IOException {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        // The JDK makes a temporary file readable by its owner alone.
        Path draft = Files.createTempFile(folder, ".", ".tmp");
        try {
            Files.write(draft, bytes, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            if (replacing) {
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } else {
                Files.createLink(file, draft);
            }
        } finally {
            Files.deleteIfExists(draft);
        }
        syncFolder(folder);
    }

    private static FileAttribute<?>[] permissions(Path path, String mode) {
        return isPosix(path)
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
