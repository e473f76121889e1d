package io.memoryledger.engine.witness;

import io.memoryledger.engine.store.WitnessPlace;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Holds a witness's files, under names such as {@code tenants/acme/head-1}. A change is durable on return unless its
 * method says otherwise, and a failure is a {@code StorageException}.
 */
sealed interface WitnessStore extends AutoCloseable permits FolderStore, DatabaseStore {
    /** For the node with this mark. A negative mark stands for work that must be alone. */
    static WitnessStore open(WitnessPlace place, int mark) {
        return place instanceof WitnessPlace.InDatabase database
                ? DatabaseStore.open(database.settings(), mark)
                : new FolderStore(((WitnessPlace.InFolder) place).path(), mark);
    }

    static WitnessStore openAlone(WitnessPlace place) {
        return open(place, ~ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE));
    }

    /** Shows the mark to others until it is closed. False if this or another user must be alone, and would not be. */
    boolean lock();

    /** Whether the node with this mark has this very store locked, and not a copy of it. */
    boolean isLockedBy(int mark);

    boolean isFile(String name);

    Optional<byte[]> read(String name);

    /** The last parts of the names directly in a folder, sorted. */
    List<String> list(String folder);

    /** Of several writers only one makes it, whole. False for the others. */
    boolean create(String name, byte[] bytes);

    /** Whole, but not always durable. */
    void replace(String name, byte[] bytes);

    /** False, with nothing written, unless the file has this length. A length of 0 creates it. */
    boolean append(String name, long length, byte[] bytes);

    /** Makes durable the names that other nodes have put in a folder. */
    void sync(String folder);

    /** Deletes a file or a whole folder, if it is there. Not always durable. */
    void delete(String name);

    /** Moves a folder, if it is there. Not always durable. */
    void move(String from, String to);

    @Override
    void close();
}
