package io.memoryledger.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Supplier;

/** The folder of keys and secrets, of which all the nodes of a ledger have the same. Each file holds one line. */
public record KeyFolder(Path path) {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int SECRET_BYTES = 32;

    /** 256 random bits, in hexadecimal. */
    public static String newSecret() {
        byte[] secret = new byte[SECRET_BYTES];
        RANDOM.nextBytes(secret);
        return HexFormat.of().formatHex(secret);
    }

    public Optional<String> read(String name) {
        try {
            // An editor or a secret store may have added a byte order mark or another line end.
            return Optional.of(
                    Files.readString(path.resolve(name)).replace("\uFEFF", "").strip());
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw StorageException.of(path.resolve(name) + " cannot be read", e);
        }
    }

    /** True for a read-only mount, and for a folder whose mode lets nobody write, even though root could. */
    public boolean isReadOnly() {
        try {
            return Files.isDirectory(path) && !PrivateFiles.isWritable(path);
        } catch (IOException e) {
            throw StorageException.of("the keys folder " + path + " is not usable", e);
        }
    }

    /** Nodes that ask at once all get the same value. */
    public String readOrCreate(String name, Supplier<String> value) {
        return read(name).orElseGet(() -> createOnce(name, value));
    }

    /** Whole and durable on return. */
    public void write(String name, String value) {
        try {
            PrivateFiles.createFolder(path);
            PrivateFiles.write(path.resolve(name), (value + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw StorageException.of(path.resolve(name) + " cannot be written", e);
        }
    }

    private String createOnce(String name, Supplier<String> value) {
        if (isReadOnly()) {
            throw new StorageException(path.resolve(name) + " is missing, and its folder is read-only; put the file"
                    + " there. For a new ledger, 'ledger secrets' makes all that it needs");
        }
        // A file lock keeps out other processes, but not other threads.
        synchronized (KeyFolder.class) {
            try {
                PrivateFiles.createFolder(path);
                try (FileChannel lock = PrivateFiles.openLock(path.resolve(".lock"))) {
                    lock.lock();
                    if (read(name).isEmpty()) {
                        write(name, value.get());
                    }
                    return read(name).orElseThrow();
                }
            } catch (IOException e) {
                throw StorageException.of("the keys folder " + path + " is not usable", e);
            }
        }
    }
}
