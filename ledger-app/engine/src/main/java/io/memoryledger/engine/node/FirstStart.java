package io.memoryledger.engine.node;

import io.memoryledger.api.Permission;
import io.memoryledger.api.command.Command;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.core.decision.SearchResults;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.input.Limits;
import io.memoryledger.engine.store.Append;
import io.memoryledger.engine.store.DeletedTenantTable;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.StorageException;
import java.util.List;

/** Makes the operator's key, and the tenant {@code default} with its three keys. */
final class FirstStart {
    private static final String OPERATOR_FILE = "operator.key";
    private static final String TENANT = "default";

    private FirstStart() {}

    /** The file is the only record of it, so deleting the file and restarting replaces the key. */
    static String operatorKey(KeyFolder keys) {
        String key = keys.readOrCreate(OPERATOR_FILE, () -> RecordedEvent.OPERATOR + "." + KeyFolder.newSecret());
        if (!key.matches(RecordedEvent.OPERATOR + "\\.\\p{XDigit}{64}")) {
            throw new StorageException(keys.path().resolve(OPERATOR_FILE)
                    + " does not hold an operator's key; delete it to get a new one");
        }
        return key;
    }

    /**
     * The files are written inside the transaction, with the tenant locked. So a crash never leaves a tenant whose keys
     * nobody has, and of two nodes that start at once only one writes them.
     */
    static void createDefaultTenant(NodeParts parts, Tenants tenants, KeyFolder keys) {
        // It comes before all others, so a ledger that has deleted a tenant and lacks this one has deleted this one.
        if (tenants.find(TENANT).isEmpty()
                && (new DeletedTenantTable(parts.database().sql()).find(TENANT).isPresent()
                        || parts.witness().knowsOfDeletions())) {
            return;
        }
        Tenant tenant = tenants.reserve(TENANT);
        if (tenant.events().comparedWith(0) == EventTable.Standing.LONGER) {
            return;
        }
        tenant.committer().commit(append -> {
            if (append.state().size() == 0) {
                IssuedKey admin = issue(tenant, append, RecordedEvent.OPERATOR, new CreateTenant(TENANT));
                IssuedKey agent = issue(
                        tenant,
                        append,
                        admin.keyId(),
                        new CreateKey("agent", List.of(Permission.RECALL, Permission.CAPTURE), "me"));
                IssuedKey app = issue(
                        tenant,
                        append,
                        admin.keyId(),
                        new CreateKey(
                                "app",
                                List.of(Permission.INGEST, Permission.CAPTURE, Permission.RECALL, Permission.ACT),
                                null));
                save(keys, "admin.key", admin);
                save(keys, "agent.key", agent);
                save(keys, "app.key", app);
            }
        });
        tenant.committer().awaitWitness();
    }

    private static IssuedKey issue(Tenant tenant, Append append, String actor, Command<IssuedKey> command) {
        Submission<?> submission = new Submission<>(actor, command, SearchResults.NONE);
        return (IssuedKey) tenant.committer()
                .decide(append, List.of(submission), Limits.DEFAULT)
                .get(0)
                .orThrow()
                .reply();
    }

    /** A file that is there already may hold the only copy of a key to another database, so it is kept. */
    private static void save(KeyFolder keys, String file, IssuedKey key) {
        keys.read(file).ifPresent(old -> keys.write(file + ".before-" + key.keyId(), old));
        keys.write(file, key.key());
    }
}
