package io.memoryledger.projections.recall;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.FilterDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.NoLockFactory;

/**
 * An index's files on disk. Searches read them with no checksum, so one that is damaged while it is open would give
 * wrong answers. Lucene never writes to a file again, which makes any later change a sign of damage.
 */
final class WatchedDirectory extends FilterDirectory {
    private record Stamp(Path file, long size, FileTime modified) {
        static Stamp of(Path file) throws IOException {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return new Stamp(file, attributes.size(), attributes.lastModifiedTime());
        }

        boolean holds() throws IOException {
            try {
                return equals(of(file));
            } catch (NoSuchFileException deleted) {
                return false;
            }
        }
    }

    private final Path folder;
    private final Map<String, Stamp> inUse = new ConcurrentHashMap<>();

    /** It takes no lock, since a node locks its whole data folder. */
    WatchedDirectory(Path folder) throws IOException {
        super(FSDirectory.open(folder, NoLockFactory.INSTANCE));
        this.folder = folder;
    }

    @Override
    public IndexInput openInput(String name, IOContext context) throws IOException {
        // What is read once is checked against its checksum then.
        if (!context.readOnce) {
            inUse.putIfAbsent(name, Stamp.of(folder.resolve(name)));
        }
        return super.openInput(name, context);
    }

    @Override
    public void deleteFile(String name) throws IOException {
        inUse.remove(name);
        super.deleteFile(name);
    }

    void checkUnchanged() throws IOException {
        for (Map.Entry<String, Stamp> file : inUse.entrySet()) {
            if (!file.getValue().holds() && inUse.containsKey(file.getKey())) {
                throw new CorruptIndexException("changed or deleted while in use", file.getKey());
            }
        }
    }
}
