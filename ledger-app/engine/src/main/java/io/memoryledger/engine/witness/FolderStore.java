package io.memoryledger.engine.witness;

import static java.util.Objects.requireNonNull;

import io.memoryledger.engine.store.PrivateFiles;
import io.memoryledger.engine.store.StorageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/** A witness on a file system with hard links and file locks. A copy of the folder has none of its locks. */
final class FolderStore implements WitnessStore {
    private final Path root;
    private final int mark;
    private @Nullable FileChannel lock;

    private interface Work<T> {
        T on(Path path) throws IOException;
    }

    FolderStore(Path root, int mark) {
        this.root = root;
        this.mark = mark;
    }

    /** Each node locks two bytes, where work that must be alone locks them all. */
    @Override
    public boolean lock() {
        return using(".lock", "locked", file -> {
            PrivateFiles.createFolder(root);
            lock = PrivateFiles.openLock(file);
            if (mark < 0) {
                return tryLock(0, Long.MAX_VALUE);
            }
            if (!tryLock(2L * mark, 1)) {
                return false;
            }
            // Others look at the second byte by locking it for an instant, so this may have to wait.
            while (!tryLock(2L * mark + 1, 1)) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
            }
            return true;
        });
    }

    @Override
    public boolean isLockedBy(int other) {
        return using(".lock", "locked", file -> {
            try (FileLock free = requireNonNull(lock).tryLock(2L * other + 1, 1, true)) {
                return free == null;
            } catch (OverlappingFileLockException heldInThisProcess) {
                return true;
            }
        });
    }

    @Override
    public boolean isFile(String name) {
        return Files.isRegularFile(root.resolve(name));
    }

    @Override
    public Optional<byte[]> read(String name) {
        return using(name, "read", file -> {
            try {
                return Optional.of(Files.readAllBytes(file));
            } catch (NoSuchFileException e) {
                return Optional.empty();
            }
        });
    }

    @Override
    public List<String> list(String folder) {
        return using(folder, "read", path -> {
            try (Stream<Path> files = Files.list(path)) {
                return files.map(file -> String.valueOf(file.getFileName()))
                        .sorted()
                        .toList();
            } catch (NoSuchFileException e) {
                return List.of();
            }
        });
    }

    @Override
    public boolean create(String name, byte[] bytes) {
        return using(name, "written", file -> {
            createFolder(folderOf(file));
            try {
                PrivateFiles.create(file, bytes);
                return true;
            } catch (FileAlreadyExistsException anotherWasFirst) {
                return false;
            }
        });
    }

    @Override
    public void replace(String name, byte[] bytes) {
        using(
                name,
                "written",
                file -> Files.move(
                        Files.write(Files.createTempFile(folderOf(file), ".", ".tmp"), bytes),
                        file,
                        StandardCopyOption.ATOMIC_MOVE));
    }

    @Override
    public boolean append(String name, long length, byte[] bytes) {
        return using(name, "written", file -> {
            if (length == 0) {
                createFolder(folderOf(file));
                PrivateFiles.openLock(file).close();
                for (Path above = file; !above.equals(root); above = folderOf(above)) {
                    PrivateFiles.syncFolder(folderOf(above));
                }
            }
            // Opened each time, or a file that was moved or deleted would go on taking bytes.
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.APPEND)) {
                if (channel.size() != length) {
                    return false;
                }
                for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
                    channel.write(rest);
                }
                channel.force(false);
                return true;
            } catch (NoSuchFileException e) {
                return false;
            }
        });
    }

    @Override
    public void sync(String folder) {
        using(folder, "synced", path -> {
            PrivateFiles.syncFolder(path);
            return path;
        });
    }

    @Override
    public void delete(String name) {
        using(
                name,
                "deleted",
                path -> Files.isDirectory(path) ? FileSystemUtils.deleteRecursively(path) : Files.deleteIfExists(path));
    }

    @Override
    public void move(String from, String to) {
        using(from, "moved", path -> {
            createFolder(folderOf(root.resolve(to)));
            return Files.exists(path) ? Files.move(path, root.resolve(to)) : path;
        });
    }

    @Override
    public void close() {
        using(".lock", "unlocked", file -> {
            if (lock != null) {
                lock.close();
            }
            return file;
        });
    }

    /** A witness in use that has gone is not made again, since no restore would look for the new one. */
    private void createFolder(Path folder) throws IOException {
        if (lock == null) {
            PrivateFiles.createFolder(folder);
        } else if (!folder.equals(root) && !Files.isDirectory(folder)) {
            createFolder(folderOf(folder));
            PrivateFiles.createLastFolder(folder);
        }
    }

    private boolean tryLock(long from, long bytes) throws IOException {
        try {
            return requireNonNull(lock).tryLock(from, bytes, false) != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }

    private <T> T using(String name, String done, Work<T> work) {
        try {
            return work.on(root.resolve(name));
        } catch (IOException e) {
            throw StorageException.of(
                    "the witness folder " + root + " is not usable: " + name + " cannot be " + done, e);
        }
    }

    private static Path folderOf(Path file) {
        return requireNonNull(file.getParent());
    }
}
