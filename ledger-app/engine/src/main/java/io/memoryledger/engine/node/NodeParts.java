package io.memoryledger.engine.node;

import io.memoryledger.engine.index.RecallIndexes;
import io.memoryledger.engine.model.CaptureWorker;
import io.memoryledger.engine.store.AxonCommands;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.support.NodeMeters;
import io.memoryledger.engine.witness.Witness;

/** What all of a node's tenants share. */
record NodeParts(
        NodeSettings settings,
        Database database,
        ServerSecret secret,
        AxonCommands commands,
        Snapshots snapshots,
        Witness witness,
        RecallIndexes indexes,
        CommitThreads commitThreads,
        CaptureWorker captures,
        KeyUses keyUses,
        NodeMeters meters) {}
