package io.memoryledger.engine.node;

import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.witness.WitnessKeys;
import java.nio.file.Path;

/** Makes a new ledger's secrets ahead of its first start, so that its nodes need only read them. */
public final class Secrets {
    private Secrets() {}

    /** Leaves those that exist as they are. */
    public static void createIn(Path folder) {
        KeyFolder keys = new KeyFolder(folder);
        keys.readOrCreate(ServerSecret.FILE, KeyFolder::newSecret);
        WitnessKeys.createSigningKey(keys);
        FirstStart.operatorKey(keys);
    }
}
