package io.memoryledger.engine.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps other processes out of a node's data folder. */
public final class DataFolder implements AutoCloseable {
    /** Closing any channel to a file drops the whole process's lock on it, so a second one is never opened. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lock;

    private DataFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /** Creates the folder if need be. */
    public static DataFolder lock(Path folder) {
        try {
            PrivateFiles.createFolder(folder);
            Path path = folder.toRealPath();
            if (HELD.add(path)) {
                FileChannel channel = null;
                try {
                    channel = tryLock(path.resolve("node.lock"));
                } finally {
                    if (channel == null) {
                        HELD.remove(path);
                    }
                }
                if (channel != null) {
                    return new DataFolder(path, channel);
                }
            }
        } catch (IOException e) {
            throw StorageException.of("the data folder " + folder + " is not usable", e);
        }
        throw new StorageException(
                "the data folder " + folder + " is in use by a running server; stop it first, or give another --data");
    }

    private static @Nullable FileChannel tryLock(Path file) throws IOException {
        FileChannel channel = PrivateFiles.openLock(file);
        if (channel.tryLock() == null) {
            channel.close();
            return null;
        }
        return channel;
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw StorageException.of("the data folder " + path + " could not be unlocked", e);
        } finally {
            HELD.remove(path);
        }
    }
}
