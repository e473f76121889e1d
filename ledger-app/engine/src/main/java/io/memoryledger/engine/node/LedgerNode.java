package io.memoryledger.engine.node;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Call;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.ReadMemories;
import io.memoryledger.api.query.Query;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.decision.SearchResults;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.input.Limits;
import io.memoryledger.core.session.JoinSession;
import io.memoryledger.engine.finality.ClearText;
import io.memoryledger.engine.finality.ErasureFinisher;
import io.memoryledger.engine.index.RecallIndexes;
import io.memoryledger.engine.model.CaptureWorker;
import io.memoryledger.engine.model.ModelEndpoint;
import io.memoryledger.engine.model.ModelTenant;
import io.memoryledger.engine.store.AxonCommands;
import io.memoryledger.engine.store.DataFolder;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.store.SnapshotFiles;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.support.Failures;
import io.memoryledger.engine.support.NodeMeters;
import io.memoryledger.engine.witness.Witness;
import io.memoryledger.projections.memories.MemoryFinder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A whole ledger in this process, with no network interface. Any number of them can share a PostgreSQL database. */
public final class LedgerNode implements Dispatcher, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LedgerNode.class);

    private final Deque<AutoCloseable> resources;
    private final NodeParts parts;
    private final KeyFolder keys;
    private final Tenants tenants;
    private final Authenticator authenticator;
    private final CallRouter calls;
    private final WriteCheck writeCheck;
    private final ErasureFinisher erasures;
    private volatile boolean closed;

    /** Pushes all that it opens on {@code resources}, to be closed in reverse. */
    private LedgerNode(NodeSettings settings, Deque<AutoCloseable> resources) {
        this.resources = resources;
        own(DataFolder.lock(settings.data()));
        Database database = own(ClearText.openWithout(settings.database()));
        keys = new KeyFolder(settings.keys());
        ServerSecret secret = ServerSecret.of(database, keys);
        NodeMeters meters = own(new NodeMeters(settings.meters()));
        AxonCommands commands = own(new AxonCommands());
        Snapshots snapshots =
                own(new Snapshots(new SnapshotFiles(settings.data().resolve("snapshots"), secret)));
        tenants = new Tenants(database, settings.tuning(), meters, this::newTenant);
        // The witness and the indexes read tenants until they are closed.
        resources.push(tenants::evictAll);
        Witness witness = own(new Witness(settings.witnessPlace(), database, keys, secret, settings.clock(), meters));
        RecallIndexes indexes = own(new RecallIndexes(
                settings.data().resolve("index"),
                database,
                settings.embeddings(),
                settings.tuning().index(),
                meters));
        CommitThreads commitThreads = own(new CommitThreads(meters));
        CaptureWorker captures = own(new CaptureWorker(
                database, settings.model(), settings.jobTiming(), settings.meters(), this::modelTenant));
        parts = new NodeParts(
                settings,
                database,
                secret,
                commands,
                snapshots,
                witness,
                indexes,
                commitThreads,
                captures,
                own(new KeyUses(database)),
                meters);
        writeCheck = own(new WriteCheck(database, witness::checkWritable));
        Credentials credentials = new Credentials(database);
        OperatorCalls operator = new OperatorCalls(parts, tenants, credentials);
        erasures = own(new ErasureFinisher(settings.data(), database, indexes, this::tenant, operator::drop));
        authenticator = new Authenticator(
                credentials, tenants, parts.keyUses(), settings.clock(), FirstStart.operatorKey(keys));
        calls = new CallRouter(parts, tenants, credentials, operator, own(new BackgroundLooks()));
    }

    /**
     * Opens the ledger, or makes a new one with the tenant {@code default} and the three key files. It loads no tenant.
     *
     * @throws StorageException if a folder, a secret or the database cannot be used
     */
    public static LedgerNode open(NodeSettings settings) {
        return open(settings, node -> {
            FirstStart.createDefaultTenant(node.parts, node.tenants, new KeyFolder(settings.issuedKeys()));
            node.indexes().start(() -> {
                node.witness().reportMissing(node.database());
                return node.tenants();
            });
            node.erasures.start();
            node.parts.captures().start();
        });
    }

    /** Opens the ledger without creating any tenant, for work such as a rebuild. */
    public static LedgerNode openForMaintenance(NodeSettings settings) {
        return open(settings, node -> {});
    }

    private static LedgerNode open(NodeSettings settings, Consumer<LedgerNode> then) {
        Deque<AutoCloseable> resources = new ArrayDeque<>();
        try {
            LedgerNode node = new LedgerNode(settings, resources);

            then.accept(node);
            return node;
        } catch (RuntimeException e) {
            closeAll(resources);
            throw e;
        }
    }

    @Override
    public Caller authenticate(String secret) {
        return serving(() -> authenticator.authenticate(secret));
    }

    @Override
    public void authorize(Caller caller, Class<?> callType) {
        serving(() -> {
            calls.authorize(caller, callType);
            return caller;
        });
    }

    @Override
    public <R> Result.Accepted<R> dispatch(Caller caller, Call<R> call) {
        long start = System.nanoTime();
        try {
            return serving(() -> calls.dispatch(caller, call));
        } finally {
            parts.meters().called(call, System.nanoTime() - start);
        }
    }

    /**
     * Answers a query although some of its texts were altered in the database. They read as erased, and their events'
     * sequences are added to {@code leftOut}, which the caller must show.
     */
    public <R> R askIntact(Caller caller, Query<R> query, Set<Long> leftOut) {
        long start = System.nanoTime();
        try {
            return serving(() -> calls.askIntact(caller, query, leftOut));
        } finally {
            parts.meters().called(query, System.nanoTime() - start);
        }
    }

    /** For a key that may recall. It covers every write that was acknowledged before this call. */
    public MemoryFinder finderFor(Caller caller) {
        return serving(() -> {
            calls.authorize(caller, ReadMemories.class);
            Tenant tenant = tenant(requireNonNull(caller.tenant()));
            tenant.catchUp();
            return new MemoryFinder(tenant, caller.actor(), tag -> indexes().tagged(tenant, tag));
        });
    }

    /** The session that a connection under this key is bound to, as {@link JoinSession} finds it. */
    public String join(Caller caller, @Nullable String session) {
        var command = new Submission<>(caller.actor(), new JoinSession(session), SearchResults.NONE);
        return serving(() ->
                tenant(requireNonNull(caller.tenant())).submit(command).reply().id());
    }

    @Override
    public Limits limits() {
        return settings().limits();
    }

    /** Whether it is open, and a write can commit and reach the witness. It answers within a few seconds. */
    public boolean ready() {
        return !closed && writeCheck.passes();
    }

    public NodeSettings settings() {
        return parts.settings();
    }

    public Database database() {
        return parts.database();
    }

    public KeyFolder keys() {
        return keys;
    }

    public ServerSecret secret() {
        return parts.secret();
    }

    public SnapshotFiles snapshots() {
        return parts.snapshots().files();
    }

    /** Every tenant that has events, oldest first. Listing them loads none. */
    public List<Tenant> tenants() {
        return tenants.all();
    }

    public Tenant tenant(String id) {
        return tenants.find(id).orElseThrow(() -> RefusalCode.NOT_FOUND.because("there is no such tenant"));
    }

    /** The operator's chat endpoint, with the key that this caller's tenant uses there. Empty if the node has none. */
    public Optional<ModelEndpoint> modelFor(Caller caller) {
        return serving(() -> settings().model().map(endpoint -> {
            Tenant tenant = tenant(requireNonNull(caller.tenant()));
            tenant.catchUp();
            return endpoint.forTenant(tenant);
        }));
    }

    public Witness witness() {
        return parts.witness();
    }

    public RecallIndexes indexes() {
        return parts.indexes();
    }

    ErasureFinisher erasures() {
        return erasures;
    }

    /** Finishes the commits in flight, refuses the rest, and writes snapshots. */
    @Override
    public synchronized void close() {
        closed = true;
        closeAll(resources);
    }

    private ModelTenant modelTenant(TenantRow row) {
        Tenant tenant = tenants.of(row);
        return new ModelTenant(
                tenant, request -> indexes().propose(tenant, request), tenant.commandsOf(Caller.OPERATOR));
    }

    private Tenant newTenant(TenantRow row) {
        return new Tenant(parts, row, tenants::evictSoon);
    }

    private <T> T serving(Supplier<T> work) {
        try {
            if (closed) {
                throw RefusalCode.UNAVAILABLE.because("the server is stopping");
            }
            return Failures.refusing(work);
        } catch (LedgerException refusal) {
            parts.meters().refused(refusal.code());
            throw refusal;
        }
    }

    private <T extends AutoCloseable> T own(T resource) {
        resources.push(resource);
        return resource;
    }

    private static void closeAll(Deque<AutoCloseable> resources) {
        while (!resources.isEmpty()) {
            try {
                resources.pop().close();
            } catch (Exception e) {
                LOG.warn("The node did not close cleanly: {}", Failures.describe(e));
            }
        }
    }
}
